"""Readings become gestures, and gestures become actions."""

import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, cast

from companion.engine import Illegal, Message, Reply, Scanner, Tap
from companion.engine.state import Sound
from companion.store import PadCalibration
from companion.table import pieces
from companion.table.buttons import Buttons
from companion.table.faults import message_of
from companion.table.workshop import Task
from firmware.readings import ButtonChanged, Corner, Fault, PartChanged, Reading, TagCame
from firmware.rig import Rig
from firmware.signals import Signal

if TYPE_CHECKING:
    from companion.table.table import Table

REPEAT_SECONDS = 1
PRESS_SECONDS = 15
"""How long a colour waits for its touch."""
WORKSHOP_SECONDS = 300


class Senses:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self.rig: Rig | None = None
        self.parts: Mapping[str, dict[str, Any] | None] = {}
        self.workshop: Task | None = None
        self.held_back: Reply | None = None
        self.spare_tags: Mapping[str, str] = {}
        self.spare_calibration: PadCalibration | None = None
        """The spares are the simulated table's, and are never stored."""
        self._sounds: list[Sound] = []
        self._last_tap = ("", 0.0)
        self._buttons = Buttons(table)
        self._watching: tuple[bool, tuple[float, ...] | None] = (False, None)

    @property
    def has_buttons(self) -> bool:
        return self._works("pins")

    def _works(self, part: str) -> bool:
        return part in self.parts and self.parts[part] is None

    @property
    def calibration(self) -> PadCalibration | None:
        """By channel: the `sizes` of the signals, and the `colours`."""
        return self.spare_calibration or self._table.store.settings.calibration

    def sound(self, *sounds: Sound) -> None:
        self._sounds += sounds

    def play_sounds(self) -> None:
        """After the phones are told, so that the buzzer's thread does not get in their way."""
        sounds, self._sounds = self._sounds, []
        for name, pips in sounds:
            if self.rig:
                self.rig.signal(cast(Signal, name), pips)

    def emit(self, reading: Reading) -> None:
        """For the firmware's threads."""
        self._table.writer.post(lambda: self._hear(reading))

    def _hear(self, reading: Reading) -> None:
        with self._table.refusing_aloud():
            match reading:
                case TagCame(uid):
                    self._tag(uid)
                case Corner() if self.workshop:
                    self.workshop.corner(reading)
                case Corner(uid, channel) if self._table.scanner and self.calibration:
                    colour = None if channel is None else self.calibration.colours[channel]
                    self._obey(self._table.scanner.corner(uid, colour))
                case ButtonChanged(name, change):
                    self._buttons.hear(name, change)
                case PartChanged(part, fault):
                    self._part(part, fault)

    def _part(self, part: str, fault: Fault | None) -> None:
        was_faulty = self.parts.get(part) is not None
        problem = message_of(fault) if fault else None
        self.parts = {**self.parts, part: problem.json() if problem else None}
        if problem and part != "pad":  # most tables have no pad, and the doctor speaks for it
            self._table.tell(problem)
        elif was_faulty and part == "reader":
            self._table.tell(Message("reader_back", "The reader is working again."))
        elif was_faulty and part == "pins":
            self._table.tell(Message("pins_back", "The buttons are working again."))

    def steer_pad(self) -> None:
        scanner, calibration = self._table.scanner, self.calibration
        wanted: tuple[bool, tuple[float, ...] | None] = (False, None)
        if self.workshop:
            wanted = (self.workshop.wants_pad, None)
        elif scanner and scanner.wants_pad and calibration:
            wanted = (True, calibration.sizes)
        if self.rig and wanted != self._watching:
            self._watching = wanted
            self.rig.watch_pad(*wanted)

    # Tags

    def piece_of(self, uid: str) -> str | None:
        return self._table.store.tags.get(uid) or self.spare_tags.get(uid)

    def _tag(self, uid: str) -> None:
        self._buttons.use_up()
        if self.workshop:
            return self._in_workshop().tag(uid)
        if not (piece := self.piece_of(uid)):
            pieces.check_lasting(uid)
            raise Illegal("unknown_tag", "This tag is not known yet. Enrol it in the workshop.", tag=uid)
        last, when = self._last_tap
        if uid == last and time.monotonic() - when < REPEAT_SECONDS:
            raise Illegal("tapped_twice", "That piece was tapped twice. It counts once.")
        self.tap(piece, uid)
        self._last_tap = (uid, time.monotonic())
        return None

    def forget_tap(self) -> None:
        self._last_tap = ("", 0.0)

    def tap(self, piece: str, uid: str | None = None) -> None:
        game, _, name = piece.partition("/")
        if game != self._table.match.game.id:
            raise Illegal("other_game", "That piece belongs to another game.")
        pad = uid is not None and self._watching[0] and self._works("pad")
        self._gesture(lambda scanner: scanner.tap(Tap(name, uid, self._buttons.no_is_down), pad))

    # Buttons, at the table or on a phone

    def press(self, button: str) -> None:
        self.forget_tap()  # after a press, the same piece is touched on purpose
        if self.workshop:
            self._in_workshop().press(button)
        elif button == "undo":
            self._table.undo(whole=True)
        else:
            self._gesture(lambda scanner: scanner.press(button))

    def hold(self, button: str) -> None:
        if self.workshop:
            if button == "no":
                self.close_workshop()
                self.sound(("undone", 0))
        elif button == "no" and self._table.match.state.over:
            self._table.play_again()
        elif button != "undo":
            self._gesture(lambda scanner: scanner.hold(button))

    # From gestures to actions

    def _gesture(self, gesture: Callable[[Scanner[Any]], Reply]) -> None:
        self._release()
        table, match = self._table, self._table.match
        assert table.scanner
        table.scanner.expected = table.bot.action
        reply = gesture(table.scanner)
        if reply.action and not reply.amends and table.bot.thinking:
            raise Illegal("bot_thinking", "Wait a moment: {player} is still thinking.", **match.state.who())
        self._obey(reply)

    def _obey(self, reply: Reply) -> None:
        table = self._table
        if reply.sound or reply.action:
            table.writer.cancel("press")
            table.notice = None
        if reply.suspense and table.verdict_delay_ms:
            self.held_back = reply
            table.writer.later("verdict", table.verdict_delay_ms / 1000, self._verdict)
        elif reply.action:
            table.play([reply.action], amend=reply.amends)
        if reply.sound and (self.held_back or not reply.action):
            self.sound((reply.sound, 0))
        if reply.expires:
            table.writer.later("press", PRESS_SECONDS, table.reset_scanner)
        if reply.notice:
            table.tell(reply.notice)

    def _verdict(self) -> None:
        with self._table.refusing_aloud():
            self._release()

    def _release(self) -> None:
        """Players who go on before the verdict is due get it at once."""
        if reply := self.held_back:
            self._table.reset_scanner()
            self._table.play([reply.action])
            self._table.settle()

    def drop_pending(self) -> None:
        self.held_back = None
        self._table.writer.cancel("verdict")
        self._table.writer.cancel("press")

    # The workshop

    def open_workshop(self, task: Task) -> None:
        self.workshop = task
        self._table.writer.later("workshop", WORKSHOP_SECONDS, self.close_workshop)
        self._in_workshop()

    def _in_workshop(self) -> Task:
        """A task that is left open must not swallow the evening's taps."""
        assert self.workshop
        self._table.notice = None
        if self.workshop.lasts_while_used:
            self._table.writer.later("workshop", WORKSHOP_SECONDS, self.close_workshop)
        return self.workshop

    def close_workshop(self) -> None:
        self.workshop = None
