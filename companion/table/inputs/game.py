"""Gestures become actions, through the scanner that the game declares."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from companion.engine import Illegal, Line, Match, Message, Refusal, Reply, Scanner, Tap
from companion.plugins import blamed_on
from companion.table import pieces, setups
from companion.table.commands import Beep, Commands, Hide, Overrule, Play, Say, Start, Tell, Undo
from companion.table.inputs.bot import BotSeat
from companion.table.inputs.gestures import Click, Crystal, Hold, Touch
from companion.table.inputs.situation import Situation, no_game
from companion.table.timers import Timers
from companion.table.view import Json
from firmware.readings import Corner, CrystalLifted, CrystalRested

PRESS_SECONDS = 15
"""How long a colour waits for its touch."""
LOST = Message(
    "tray_lost", "The tray has lost track. Afterwards, lift the magic crystal well away for a moment."
)


class GameInput:
    """The last handler: it takes every gesture that no other wants."""

    def __init__(self, timers: Timers, bot: BotSeat) -> None:
        self._timers, self._bot = timers, bot
        self._match: Match | None = None
        self._scanner: Scanner[Any] | None = None
        self.prompt: Json | None = None
        """What the phones show of a half-made action."""
        self.wants_pad = self.wants_tray = self.wants_cards = False
        self._has_tray = self._lifted = False
        self._read_at: int | None = None
        self._unclear = 0
        """Readings of the tray in a row that found no section."""

    def follow(self, match: Match | None) -> None:
        """Each state gets a scanner of its own."""
        self._match = match
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forgets a half-made action."""
        self._timers.cancel("press")
        self._scanner, self.prompt, self.wants_pad = None, None, False
        self.wants_tray = self.wants_cards = False
        if self._match:
            with suppress(Refusal):  # a scanner that fails is named at the next gesture, and phones play on
                self._ask(lambda scanner: Reply())

    def _expire(self) -> Commands:
        self.start_afresh()
        return [Say([Line(Message("say_expired", "That colour has run out. Press it again."))])]

    def look(self, at: Situation) -> None:
        """Before a gesture: the tray may have failed or come back since the last one."""
        has_tray = bool(
            self._match and at.tray_sensors and not at.tray_is_stale and at.tray_for(self._match.game)
        )
        if has_tray != self._has_tray:
            self._has_tray = has_tray
            with suppress(Refusal):
                self._ask(lambda scanner: Reply())

    def claim(self, seats: Sequence[int]) -> Commands:
        """A player's card was tapped. Of namesakes, it stands for the one whose turn it is."""
        to_act = self._match and self._match.state.to_act
        return self._commands(
            lambda scanner: scanner.claim(next((n for n in seats if n == to_act), seats[0]))
        )

    def _rest(self, read: CrystalRested) -> Commands:
        self._unclear = 0 if read.section else self._unclear + 1
        try:
            commands = self._commands(lambda scanner: scanner.rest(read.section, read.colour, read.paused))
        finally:
            self._lifted, self._read_at = False, read.section
        return [*commands, Say([Line(LOST)])] if self._unclear == 2 else commands

    def handle(
        self, gesture: Touch | Corner | Crystal | Click | Hold, at: Situation, pad_works: bool
    ) -> Commands:
        match gesture:
            case CrystalLifted() if self.wants_tray:
                self._lifted = True
                return [Hide(), *self._commands(lambda scanner: scanner.lift())]
            case CrystalRested() if self.wants_tray:
                return self._rest(gesture)
            case Click("undo"):
                return [Undo()]
            case Click(button):
                return self._commands(lambda scanner: scanner.press(button))
            case Hold("undo"):
                return []
            case Hold("no") if self._match and self._match.state.over:
                return [Start(setups.again(self._match, at.settings))]
            case Hold(button):
                return self._commands(lambda scanner: scanner.hold(button))
            case Touch():
                tap = Tap(self._piece(gesture, at), gesture.uid, gesture.with_no)
                pad = bool(gesture.uid and self.wants_pad and at.calibration and pad_works)
                return self._commands(lambda scanner: scanner.tap(tap, pad))
            case Corner(uid, channel) if self._match and at.calibration:
                colour = None if channel is None else at.calibration.colours[channel]
                return self._commands(lambda scanner: scanner.corner(uid, colour))
        return []

    def _piece(self, touch: Touch, at: Situation) -> str:
        """Its name within the game."""
        if not (piece := at.piece_of(touch)):
            uid = pieces.check_lasting(touch.uid or "")
            raise Illegal("unknown_tag", "This tag is not known yet. Enrol it in the workshop.", tag=uid)
        game, _, name = piece.partition("/")
        if self._match and game != self._match.game.id:
            raise Illegal("other_game", "That piece belongs to another game.")
        return name

    def _ask(self, gesture: Callable[[Scanner[Any]], Reply]) -> Reply:
        """All of a scanner's code runs here, so that none can fail while the table announces."""
        if not self._match:
            raise no_game()
        with blamed_on(self._match.game):
            scanner = self._scanner = self._scanner or self._match.scanner()
            scanner.expected, scanner.read_at = self._bot.action, self._read_at
            scanner.has_tray, scanner.lifted, scanner.now = self._has_tray, self._lifted, self._timers.now()
            reply = gesture(scanner)
            self.prompt, self.wants_pad = json.loads(json.dumps(scanner.prompt())), scanner.wants_pad
            self.wants_tray, self.wants_cards = scanner.wants_tray, scanner.wants_cards
        return reply

    def _commands(self, gesture: Callable[[Scanner[Any]], Reply]) -> Commands:
        reply = self._ask(gesture)
        if self._match and self._bot.thinking and reply.action and not reply.amends:
            who = self._match.state.who()
            raise Illegal("bot_thinking", "Wait a moment: {player} is still thinking.", **who)
        commands: Commands = []
        if reply.action or reply.sound:
            self._timers.cancel("press")
        if reply.action and reply.overrules:
            return [Overrule(reply.action, reply.notice)]
        if reply.action:
            commands.append(Play(reply.action, reply.amends, reply.suspense))
        elif reply.sound:
            commands += [Tell(None), Beep(reply.sound)]
        if reply.asks:
            commands.append(Say([Line(reply.asks, "key")], cuts=True))
        if reply.remark:
            commands.append(Say([reply.remark], cuts=True))
        if reply.expires:
            self._timers.set("press", PRESS_SECONDS, self._expire)
        return [*commands, Tell(reply.notice)] if reply.notice else commands
