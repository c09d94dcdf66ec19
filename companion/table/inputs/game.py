"""Gestures become actions, through the scanner that the game declares."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from companion.engine import Gesture, Hold, Illegal, Line, Match, Message, Press, Refusal, Reply, Scanner, Tap
from companion.engine.scanner import Waited
from companion.plugins import blamed_on
from companion.sensors.commands import Beep, Commands, Overrule, Play, Say, Start, Tell, Undo
from companion.sensors.reader.tags import check_lasting
from companion.sensors.situation import Situation, no_game
from companion.sensors.timers import Timers
from companion.table import setups
from companion.table.inputs.bot import BotSeat
from companion.table.view import Json

PRESS_SECONDS = 15
"""How long a colour waits for its touch."""


class GameInput:
    """The last handler: it takes every gesture that no other wants."""

    def __init__(self, timers: Timers, bot: BotSeat) -> None:
        self._timers, self._bot = timers, bot
        self._match: Match | None = None
        self._scanner: Scanner[Any] | None = None
        self.prompt: Json | None = None
        """What the phones show of a half-made action."""
        self._asked: list[Line] = []
        self.insists_on: Message | None = None
        self.wants: tuple[type[Gesture], ...] = ()
        self._sensed: Sequence[object] = ()

    @property
    def running(self) -> bool:
        return bool(self._match and not self._match.state.over)

    @property
    def waiting(self) -> list[Line]:
        """What was asked about a half-made action, or else a bot's move."""
        return (self.prompt and self._asked) or self._bot.lines

    def takes(self, gesture: Gesture) -> bool:
        return isinstance(gesture, (Tap, Press, Hold, *self.wants))

    def follow(self, match: Match | None) -> None:
        """Each state gets a scanner of its own."""
        self._match = match
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forgets a half-made action."""
        self._timers.cancel("press")
        self._scanner, self.prompt, self.insists_on, self.wants = None, None, None, ()
        self.look(self._sensed)

    def look(self, sensed: Sequence[object]) -> None:
        """What the scanner wants may depend on which sensors work."""
        self._sensed = sensed
        with suppress(Refusal):  # a scanner that fails is named at the next gesture, and phones play on
            self._ask(None)

    def _expire(self) -> Commands:
        self.start_afresh()
        return [Say([Line(Message("say_expired", "That colour has run out. Press it again."))])]

    def handle(self, gesture: Gesture, at: Situation, sensed: Sequence[object]) -> Commands:
        self._sensed = sensed
        match gesture:
            case Press("undo"):
                return [Undo()]
            case Hold("undo"):
                return []
            case Hold("no") if self._match and self._match.state.over:
                return [Start(setups.again(self._match, at.settings))]
            case Tap(piece="", tag=str(uid)):
                check_lasting(uid)
                raise Illegal("unknown_tag", "This tag is not known yet. Name it on a phone.", tag=uid)
            case Tap(game=game) if self._match and game != self._match.game.id:
                raise Illegal("other_game", "That piece belongs to another game.")
        return self.play(gesture) if self.takes(gesture) else []

    def _ask(self, gesture: Gesture | None) -> Reply:
        """All of a scanner's code runs here, so that none can fail while the table announces."""
        if not self._match:
            raise no_game()
        with blamed_on(self._match.game):
            if not (scanner := self._scanner):
                scanner = self._scanner = self._match.scanner()
                scanner.began = self._timers.now()
            scanner.expected, scanner.sensed, scanner.now = self._bot.action, self._sensed, self._timers.now()
            scanner.proposal = next((line.message for line in self._bot.lines), None)
            reply = scanner.handle(gesture) if gesture else Reply()
            self.prompt, self.wants = json.loads(json.dumps(scanner.prompt())), tuple(scanner.wants)
        return reply

    def play(self, gesture: Gesture) -> Commands:
        reply = self._ask(gesture)
        if self._match and self._bot.thinking and reply.action and not reply.amends:
            who = self._match.state.who()
            raise Illegal("bot_thinking", "Wait a moment: {player} is still thinking.", **who)
        commands: Commands = []
        if reply.action or reply.sound:
            self._timers.cancel("press")
            self._asked = [Line(reply.asks, "key")] if reply.asks else []
            self.insists_on = reply.notice if reply.insists else None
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
        if reply.waits:
            self._timers.set("press", reply.waits, lambda: self.play(Waited()))
        if reply.expires:
            self._timers.set("press", PRESS_SECONDS, self._expire)
        return [*commands, Tell(reply.notice)] if reply.notice else commands
