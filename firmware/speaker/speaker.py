"""The lines that wait to be said. One thread makes their sound, and another plays it."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from threading import Condition, Event, Thread

from firmware.doctor import Finding, Remark
from firmware.readings import Fault
from firmware.speaker.outputs import SoundCard, WavFolder
from firmware.speaker.sound import Sound
from firmware.speaker.voices import LANGUAGES, Voices

log = logging.getLogger(__name__)

_STALE = 10.0  # seconds for which a line with `keep` waits for a speaker that does not work
_RETRY = 0.5  # seconds
_IDLE = 0.25  # seconds between two turns at keeping the speaker awake
_AHEAD = 8  # waiting lines whose sound is made before their turn
_MOST_LIKELY = 150  # lines; about what the memory's cache holds
_FLUSHING = 60.0  # seconds for the last WAV files
_ABSENT = "speaker_none"


@dataclass(frozen=True)
class Utterance:
    """A line to say. With `keep`, later talk never cuts it short."""

    text: str
    keep: bool = False


@dataclass(eq=False)
class _Queued:
    text: str
    keep: bool
    language: str
    sound: Sound | None
    since: float
    cut: Event = field(default_factory=Event)


class Speaker:
    """From `open_speaker`. No method raises, and only `finish` and `close` wait."""

    def __init__(self, output: SoundCard | WavFolder | None, voices: Voices) -> None:
        self._output, self._voices = output, voices
        self._writes_files = isinstance(output, WavFolder)
        self._language, self._volume = "en", 100
        self._lines: deque[_Queued] = deque()  # the first may be sounding
        self._likely: deque[str] = deque()
        self._prepares = True  # false from a likely line that failed until a line is heard
        self._fault: Fault | None = None  # why the latest line was not heard
        self._failures = 0
        self._heard = False
        self._changed, self._closed = Condition(), Event()
        maker = Thread(target=self._make_all, name="voice", daemon=True)
        player = Thread(target=self._play_all, args=[output], name="speaker", daemon=True)
        self._threads = [maker, player] if output else []
        for thread in self._threads:
            thread.start()

    @property
    def is_on(self) -> bool:
        """False where the voice is turned off, so that nothing need be worded for it."""
        return self._output is not None

    def say(self, lines: Sequence[Utterance], cut: bool) -> None:
        """Says these after the earlier ones. With `cut`, earlier ones without `keep` stop at once."""
        if not self._output or self._closed.is_set():
            return
        with self._changed:
            if cut and not self._writes_files:
                self._drop(line for line in self._lines if not line.keep)
            if self._volume or self._writes_files:
                for line in lines:
                    sound = self._voices.recent.get(self._language, line.text)
                    self._lines.append(_Queued(line.text, line.keep, self._language, sound, time.monotonic()))
            self._changed.notify_all()

    def configure(self, language: str, volume: int) -> None:
        """The language of the lines to come, and the volume from 0, which is silence, to 100."""
        with self._changed:
            if language in LANGUAGES and language != self._language:
                self._language = language
                self._likely.clear()
            self._volume = max(0, min(100, volume))
            if not self._volume and not self._writes_files:
                self._drop(self._lines)

    def prepare(self, texts: Iterable[str]) -> None:
        """Has these made while nothing else is, in this order, and before those of earlier calls."""
        with self._changed:
            wanted = dict.fromkeys([*islice(texts, _MOST_LIKELY), *self._likely])
            self._likely = deque(islice(wanted, _MOST_LIKELY))
            self._changed.notify_all()

    def finish(self, seconds: float) -> bool:
        """Waits until all is said, but not for a speaker that fails. Says whether nothing is left."""
        with self._changed:
            failures = self._failures
            self._changed.wait_for(lambda: not self._lines or self._failures > failures, seconds)
            return not self._lines

    def examine(self) -> Finding:
        """Judged by what is there now, and by the latest line. Before any line it is "waiting"."""
        if not self._output:
            return Finding("speaker", "absent", Remark("speaker_off", "The voice is turned off."))
        try:
            device = self._check(self._language)
        except Fault as missing:
            return Finding("speaker", "absent" if missing.code == _ABSENT else "fault", missing)
        if fault := self._fault or self._voices.piper_fault:
            return Finding("speaker", "fault", fault)
        if not self._volume:
            return Finding("speaker", "waiting", Remark("speaker_muted", "The volume is 0. Turn it up."))
        if not self._heard:
            untried = Remark("speaker_untried", "Nothing has been said on {device} yet.", device=device)
            return Finding("speaker", "waiting", untried)
        voice = self._voices.piper_voice(self._language)
        message = Remark(
            "speaker_ok",
            "{voice} speaks on {device}. If you hear nothing, check the speaker's power and knob.",
            voice=f"Piper ({voice.stem})" if voice else "espeak-ng",
            device=device,
        )
        return Finding("speaker", "ok", message)

    def close(self) -> None:
        """Falls silent, and ends the programs. WAV files are written first."""
        if self._writes_files:
            self.finish(_FLUSHING)
        with self._changed:
            self._closed.set()
            self._drop(self._lines)
        self._voices.interrupt()
        for thread in self._threads:
            thread.join(2)

    def _check(self, language: str) -> str:
        assert self._output
        device = self._output.find()
        self._voices.check(language)
        return device

    def _drop(self, lines: Iterable[_Queued]) -> None:
        for line in list(lines):
            line.cut.set()
        self._lines = deque(line for line in self._lines if not line.cut.is_set())
        self._changed.notify_all()

    def _unmade(self) -> _Queued | None:
        return next((line for line in islice(self._lines, _AHEAD) if not line.sound), None)

    def _make_all(self) -> None:
        with closing(self._voices):
            while True:
                with self._changed:
                    self._changed.wait_for(
                        lambda: self._closed.is_set() or self._unmade() or (self._prepares and self._likely)
                    )
                    if self._closed.is_set():
                        return
                    line = self._unmade()
                    text = line.text if line else self._likely.popleft()
                    language = line.language if line else self._language
                self._make(text, language, line)

    def _make(self, text: str, language: str, line: _Queued | None) -> None:
        try:
            self._check(language)  # no work for a speaker that is not there
            sound = self._voices.make(text, language, ahead=line is None)
        except Fault as fault:
            if line:
                self._fail(fault)
            else:
                self._prepares = False
            return
        if line:
            with self._changed:
                line.sound = sound
                self._changed.notify_all()

    def _play_all(self, output: SoundCard | WavFolder) -> None:
        with closing(output):
            while not self._closed.is_set():
                with self._changed:
                    self._changed.wait_for(lambda: self._closed.is_set() or self._next_made(), _IDLE)
                    line = self._next_made()
                if line and line.sound:
                    self._play(output, line, line.sound)
                else:
                    output.idle(muted=not self._volume)

    def _next_made(self) -> _Queued | None:
        return self._lines[0] if self._lines and self._lines[0].sound else None

    def _play(self, output: SoundCard | WavFolder, line: _Queued, sound: Sound) -> None:
        try:
            output.play(sound, self._volume, line.cut)
        except Fault as fault:
            self._fail(fault)
            return
        with self._changed:
            if not line.cut.is_set():
                self._fault, self._heard, self._prepares = None, True, True
            self._drop([line])

    def _fail(self, fault: Fault) -> None:
        """Only what matters, and is still fresh, waits for the next try."""
        with self._changed:
            absent = fault.code == _ABSENT
            news = not absent and (not self._fault or self._fault.code != fault.code)
            self._fault, self._heard = None if absent else fault, False
            self._failures += 1
            stale = time.monotonic() - _STALE
            self._drop(line for line in self._lines if not line.keep or line.since < stale)
        if news:
            log.warning("%s", fault)
        self._closed.wait(_RETRY)
