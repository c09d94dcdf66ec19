"""The table's voice: texts go in, and sound comes out, with nobody kept waiting."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from firmware.speaker.outputs import SoundCard, WavFolder
from firmware.speaker.speaker import Speaker, Utterance
from firmware.speaker.voices import LANGUAGES, Voices

__all__ = ["LANGUAGES", "Speaker", "Utterance", "open_speaker"]


@contextmanager
def open_speaker(choice: str, cache: Path, *, root: Path = Path("/")) -> Iterator[Speaker]:
    """`choice` is auto, none or wav:DIR. Any other is a ValueError, and a DIR that is of no use an OSError.

    `cache` is a folder for the lines that Piper made ahead. Sound cards are looked for under `root`.
    """
    output: SoundCard | WavFolder | None
    if choice == "none":
        output = None
    elif choice == "auto":
        output = SoundCard(os.environ.get("BOARDSIDE_SPEAKER"), root)
    elif choice.startswith("wav:") and choice != "wav:":
        output = WavFolder(Path(choice.removeprefix("wav:")).expanduser())
    else:
        raise ValueError(f"The voice must be auto, none or wav:DIR, not {choice!r}.")
    piper = Path(os.environ.get("BOARDSIDE_PIPER") or "/opt/boardside-piper")
    with closing(Speaker(output, Voices(piper.absolute(), cache))) as speaker:
        yield speaker
