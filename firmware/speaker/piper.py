"""Piper, as a program of its own that stays loaded: it is under the GPL, and takes seconds to start."""

import os
import select
import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from firmware.speaker import programs
from firmware.speaker.sound import Sound

_LOADING = 30.0  # seconds more for the first line
_PATIENCE, _PER_SIGN = 10.0, 0.15  # seconds; a sign takes about 0.06 s to say
# With less chance in it than a voice's own settings have, names come out more clearly.
_MANNER = ("--sentence-silence", "0.15", "--noise-scale", "0.3", "--noise-w-scale", "0.2")


class Piper:
    """One run of the program, with one voice. It is used by one thread."""

    def __init__(self, program: Path, voice: Path) -> None:
        self.voice = voice
        self._loading = _LOADING
        # Each line passes through a file, which is kept off the card.
        in_memory = (os.environ.get("RUNTIME_DIRECTORY"), os.environ.get("XDG_RUNTIME_DIR"), "/dev/shm")
        place = next((each for each in in_memory if each and os.access(each, os.W_OK)), None)
        with ExitStack() as opened:
            self._folder = Path(tempfile.mkdtemp(prefix="boardside-piper-", dir=place))
            opened.callback(shutil.rmtree, self._folder, ignore_errors=True)
            options = ("--model", voice, "--output-dir", self._folder, *_MANNER)
            self.process = programs.start(program, *options, nice=5)
            opened.callback(programs.end, self.process)
            self.close = opened.pop_all().close

    def make(self, line: str) -> Sound:
        """Raises OSError or ValueError, after which this run is of no more use."""
        assert self.process.stdin and self.process.stderr
        until = time.monotonic() + self._loading + _PATIENCE + _PER_SIGN * len(line)
        self.process.stdin.write(f"{line}\n".encode())
        told = b""
        while b":Wrote " not in told:
            if not select.select([self.process.stderr], [], [], max(0, until - time.monotonic()))[0]:
                raise TimeoutError("it takes too long")
            if not (more := self.process.stderr.read(4096)):
                raise ChildProcessError(programs.last_words(told))
            told += more
        self._loading = 0
        [file] = self._folder.iterdir()
        data = file.read_bytes()
        file.unlink()
        return Sound.from_wav(data)
