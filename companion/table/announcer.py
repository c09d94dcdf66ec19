"""The last step of every job: what happened goes to the phones, the rig and the speaker."""

from dataclasses import dataclass
from itertools import count
from typing import cast

from companion.catalogues import SOURCE
from companion.engine import Line, Message, Sound
from companion.games import FAILED
from companion.sensors.buttons import by_cards
from companion.sensors.commands import Beep, Say, Tell
from companion.sensors.situation import Situation
from companion.store.store import Store
from companion.table import view
from companion.table.feed import Feed
from companion.table.inputs.routing import Inputs
from companion.table.view import GameView, Json
from companion.voice import script
from companion.voice.talk import Talk
from companion.voice.wording import Spoken, Wording
from firmware import signals
from firmware.part import Request
from firmware.power import can_power_off
from firmware.process import Hardware
from firmware.speaker import Speaker, Utterance


@dataclass(frozen=True)
class Pause:
    """A move is saved, but the real pieces show its verdict first. Until then the game is told as it was."""

    before: GameView
    seq: int
    sounds: list[Sound]
    lines: list[Line]


class Announcer:
    """Gathers a job's notice, sounds and lines. It reads the store and the inputs, and changes neither."""

    def __init__(
        self, store: Store, inputs: Inputs, rig: Hardware, speaker: Speaker, simulated: bool
    ) -> None:
        self._store, self._inputs, self._simulated = store, inputs, simulated
        self.feed, self._rig, self._speaker = Feed(), rig, speaker
        self._sent: dict[type[Request], Request] = {}
        self._configured: tuple[str, int] | None = None
        self._prepared: Spoken | None = None
        self._notice_ids = count(store.seq * 100 + 1)
        self._notice: view.NoticeView | None = None
        self.sounds: list[Sound] = []
        self.talk = Talk(store.seq * 1000 + 1)
        self.pause: Pause | None = None

    @property
    def seq(self) -> int:
        """The revision that the phones are told."""
        return pause.seq if (pause := self.pause) else self._store.seq

    def move_on(self, sounds: list[Sound], cuts: bool = True) -> None:
        """The game has changed. With `cuts` stale talk stops, and what it gave away is hidden again."""
        if cuts:
            self.talk.hide()
            self.talk.say([], cuts=True)
        self.pause = self._notice = None
        self.sounds += sounds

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
        """All that it tells of is on disk. The phones come first, and nothing here waits."""
        sounds, self.sounds = self.sounds, []
        rules, settings, with_cards = at.match.game if at.match else None, at.settings, by_cards(at)
        lines, cuts = self.talk.flush(
            settings.talk, Wording(SOURCE, rules, settings.names, by_cards=with_cards)
        )
        self.feed.publish(state := self.state(game, at))
        for request in (each for sensor in self._inputs.sensors.values() for each in sensor.requests(at)):
            if request != self._sent.get(type(request)):
                self._sent[type(request)] = request
                self._rig.send(request)
        for name, pips in sounds:
            self._rig.send(signals.Beep(cast(signals.Signal, name), pips))
        players = (state["cards"] or state)["players"]
        words = Spoken(settings.language, rules, settings.names, players, by_cards=with_cards)
        self._speak(lines, cuts, words, at)

    def _speak(self, lines: list[Line], cuts: bool, words: Spoken, at: Situation) -> None:
        """Also has the likely lines of a new game prepared."""
        if (wanted := (words.language, at.settings.volume)) != self._configured:
            self._configured = wanted
            self._speaker.configure(*wanted)
        if lines or cuts:
            self._speaker.say([Utterance(words(line.message), line.role == "key") for line in lines], cuts)
        if at.match and self._speaker.is_on and not self._inputs.cards.view and words != self._prepared:
            self._prepared = words
            self._speaker.prepare([words(line.message) for line in script.likely(at.match)])

    def state(self, game: GameView | None, at: Situation) -> Json:
        inputs, store, settings, task = self._inputs, self._store, at.settings, self._inputs.workshop.task
        faults = {**inputs.parts, "store": store.fault}
        if missing := [message for message in (store.contents.unavailable, *FAILED) if message]:
            faults["games"] = Message("games_missing", "{causes}", causes=view.shortened(missing))
        parts = {part: fault.json() if fault else None for part, fault in faults.items()}
        for part, sensor in inputs.sensors.items():
            if (fault := faults.get(part)) and sensor.is_absent(fault, at):
                parts[part] = view.AbsentPartView(**fault.json(), absent=True)
        saved = store.games.current
        own = view.TableView(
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
            voice=view.VoiceView(language=settings.language, talk=settings.talk, volume=settings.volume),
            cards=inputs.cards.view,
            by_cards=by_cards(at),
            checklist=False if self._simulated else settings.checklist,
            can_power_off=can_power_off(),
        )
        sensed = {key: value for sensor in inputs.sensors.values() for key, value in sensor.view(at).items()}
        # A sensor's keys come last: its `question`, such as a sweep's, takes the place of the game's.
        return {"seq": at.seq, **(game.view if game else view.NO_GAME), **own, **sensed}
