"""A spoken line as samples: 16 bits, one channel, in the byte order of WAV files and of every Pi."""

import io
import wave
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Self

_STEP = 0.01  # seconds that are judged quiet or loud together
_QUIET = 200  # of 32767
_LEAD, _PAUSE, _TAIL = 3, 20, 15  # steps of silence that stay before, within and after a line
_PIECE = 2048  # bytes


@dataclass(frozen=True)
class Sound:
    samples: bytes
    rate: int = 22050

    @classmethod
    def from_wav(cls, data: bytes) -> Self:
        """Raises ValueError for anything but a WAV file of our kind."""
        try:
            with wave.open(io.BytesIO(data)) as file:
                if (file.getnchannels(), file.getsampwidth()) != (1, 2) or file.getframerate() < 8000:
                    raise ValueError("its sound is not 16-bit mono")
                samples = file.readframes(len(data))  # a program that writes to a pipe cannot tell the length
                return cls(samples[: len(samples) // 2 * 2], file.getframerate())
        except (wave.Error, EOFError) as error:
            raise ValueError("it gave no WAV file") from error

    @property
    def seconds(self) -> float:
        return len(self.samples) / 2 / self.rate

    def wav(self, volume: int = 100) -> bytes:
        data = io.BytesIO()
        with wave.open(data, "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(b"".join(self.pieces(volume)))
        return data.getvalue()

    def pieces(self, volume: int) -> Iterator[bytes]:
        """A little at a time, so that the first is heard at once. The ear finds squares evenly spaced."""
        gain = volume**2
        for start in range(0, len(self.samples), _PIECE):
            piece = self.samples[start : start + _PIECE]
            if volume < 100:
                piece = array("h", [sample * gain // 10_000 for sample in array("h", piece)]).tobytes()
            yield piece

    def trimmed(self) -> "Sound":
        """With short pauses only, and always the same one at its end."""
        size = 2 * round(_STEP * self.rate)
        steps = [self.samples[start : start + size] for start in range(0, len(self.samples), size)]
        runs = [(quiet, list(run)) for quiet, run in groupby(steps, _is_quiet)]
        tail = runs.pop()[1][:_TAIL] if runs and runs[-1][0] else []
        kept: list[bytes] = []
        for quiet, run in runs:
            after = _PAUSE - _LEAD if kept else 0  # steps that stay after the sound before, if there is any
            kept += run[:after] + run[-_LEAD:] if quiet and len(run) > after + _LEAD else run
        return Sound(b"".join(kept) + b"".join(tail).ljust(_TAIL * size, b"\0"), self.rate)


def _is_quiet(step: bytes) -> bool:
    return max(array("h", step)[::3]) < _QUIET
