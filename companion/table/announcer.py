"""The last step of every job: what happened becomes the state and the news, and each output is told."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from companion.catalogues import SOURCE
from companion.engine import Line, Message, Sound
from companion.games import FAILED
from companion.sensors.buttons import by_cards
from companion.sensors.commands import Beep, Say, Tell
from companion.sensors.situation import Situation
from companion.store import Store
from companion.table.inputs.routing import Inputs
from companion.table.outputs import News, Output
from companion.table.view import (
    AbsentPartView,
    GameView,
    Json,
    NoticeView,
    TableView,
    VoiceView,
    shortened,
    state_of,
)
from companion.voice.talk import Talk
from companion.voice.wording import Wording
from firmware.power import can_power_off


@dataclass(frozen=True)
class Pause:
    """A move is saved, but the real pieces show its verdict first. Until then the game is told as it was."""

    before: GameView
    seq: int
    sounds: list[Sound]
    lines: list[Line]


class Announcer:
    """Gathers a job's notice, sounds and lines. It reads the store and the inputs, and changes neither."""

    def __init__(self, store: Store, inputs: Inputs, outputs: Sequence[Output], simulated: bool) -> None:
        self._store, self._inputs, self._outputs, self._simulated = store, inputs, outputs, simulated
        self._notice_ids = count(store.seq * 100 + 1)
        self._notice: NoticeView | None = None
        self.sounds: list[Sound] = []
        self.talk = Talk(store.seq * 1000 + 1)
        self.powers_off = False
        self.pause: Pause | None = None

    @property
    def seq(self) -> int:
        """The revision that the phones are told."""
        return pause.seq if (pause := self.pause) else self._store.seq

    def move_on(self, sounds: list[Sound], cuts: bool = True) -> None:
        """The game has changed. With `cuts` stale talk stops, and what it gave away is hidden again."""
        if cuts:
            self.talk.move_on()
        self.pause = self._notice = None
        self.sounds += sounds

    def begin_pause(self, pause: Pause, move: list[Line]) -> None:
        self.move_on([("ok", 0)])
        self.talk.say(move)
        self.pause = pause

    def add(self, command: Tell | Say | Beep, secret: bool) -> None:
        """In a `secret` game a notice may name what is hidden again after the next move."""
        match command:
            case Tell(message, tone):
                self.show(message, tone)
                self.talk.say([Line(message, secret=secret)] if message else [])
            case Say(lines, cuts):
                self.talk.say(lines, cuts)
            case Beep(signal):
                self.sounds.append((signal, 0))

    def show(self, message: Message | None, tone: str = "info") -> None:
        """A notice that is not said."""
        self._notice = {"id": next(self._notice_ids), "tone": tone, **message.json()} if message else None

    def announce(self, game: GameView | None, at: Situation) -> None:
        sounds, self.sounds = self.sounds, []
        powers_off, self.powers_off = self.powers_off, False
        rules = at.match.game if at.match else None
        english = Wording(SOURCE, rules, at.settings.names, by_cards=by_cards(at))
        lines, cuts = self.talk.flush(at.settings.talk, english)
        news = News(
            self.state(game, at),
            at.match,
            sounds,
            lines,
            cuts,
            wording=replace(english, language=at.settings.language),
            volume=at.settings.volume,
            powers_off=powers_off,
            requests=[each for sensor in self._inputs.sensors.values() for each in sensor.requests(at)],
        )
        for output in self._outputs:
            output.announce(news)

    def state(self, game: GameView | None, at: Situation) -> Json:
        inputs, store, settings, task = self._inputs, self._store, at.settings, self._inputs.workshop.task
        faults = {**inputs.parts, "store": store.fault}
        if missing := [message for message in (store.contents.unavailable, *FAILED) if message]:
            faults["games"] = Message("games_missing", "{causes}", causes=shortened(missing))
        parts = {part: fault.json() if fault else None for part, fault in faults.items()}
        for part, sensor in inputs.sensors.items():
            if (fault := faults.get(part)) and sensor.is_absent(fault, at):
                parts[part] = AbsentPartView(**fault.json(), absent=True)
        saved = store.games.current
        own = TableView(
            seq=at.seq,
            id=saved.id if saved else None,
            notice=self._notice,
            prompt=inputs.game.prompt,
            suspense=at.suspense,
            verdict_delay_ms=settings.verdict_delay_ms,
            bot=inputs.bot.view,
            can_undo=bool(game and game.can_undo),
            can_revert=bool(saved and saved.before_correction),
            names=dict(settings.names),
            parts=parts,
            workshop={"task": task.name, **task.view(at)} if task else None,
            joining=inputs.joining.code,
            rescue={"backup": settings.rescue.backup} if settings.rescue else None,
            simulated=self._simulated,
            said=self.talk.said,
            voice=VoiceView(language=settings.language, talk=settings.talk, volume=settings.volume),
            cards=inputs.cards.view,
            by_cards=by_cards(at),
            checklist=False if self._simulated else settings.checklist,
            can_power_off=can_power_off(),
        )
        sensed = {key: value for sensor in inputs.sensors.values() for key, value in sensor.view(at).items()}
        return state_of(game, own, sensed)
