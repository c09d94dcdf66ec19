"""What the tests of both voices share."""

import os
import shutil
import wave
from array import array
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from firmware.speaker import Utterance, open_speaker

needs_espeak = pytest.mark.skipif(
    not (all(map(shutil.which, ("espeak-ng", "aplay", "cc"))) and Path("/usr/include/alsa").exists())
    and not os.environ.get("CI"),
    reason="it takes espeak-ng, alsa-utils, cc and libasound2-dev",
)


def samples_of(path):
    with wave.open(str(path)) as file:
        return file.readframes(file.getnframes())


def written(folder, *texts, language="en", volume=100):
    """The samples of all the files in `folder`, once these lines are written to it."""
    with open_speaker(f"wav:{folder}", folder.with_name("cache")) as speaker:
        speaker.configure(language, volume)
        for text in texts:
            speaker.say([Utterance(text)], cut=True)
    return [samples_of(path) for path in sorted(folder.iterdir())]


def peak(samples):
    return max(array("h", samples), default=0)


def children(word, parent=None):
    """The living child processes that have this word in their command."""
    found = []
    for child in psutil.Process(parent).children():
        with suppress(psutil.Error):
            if word in child.cmdline():
                found.append(child)
    return found


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
