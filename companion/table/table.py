"""The running whole: readings and requests come in, and their commands are carried out on one thread."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Thread
from typing import TypeVar

from companion.bots import Thinker
from companion.engine import Gesture, Hold, Line, Match, Message, Press, Refusal, Tap
from companion.games import GAMES
from companion.plugins import blamed_on
from companion.sensors import commands
from companion.sensors.commands import Beep, Commands, Say, Tell
from companion.sensors.situation import Presets, Situation, refusal_of
from companion.sensors.timers import Alarm, Timers
from companion.store.errors import CannotSave
from companion.store.store import Store
from companion.table import pieces, setups
from companion.table.announcer import Announcer
from companion.table.history import HistoryEditor
from companion.table.inputs.joining import Knock
from companion.table.inputs.routing import Inputs
from companion.table.key import Key
from companion.table.play import GameInPlay
from companion.table.view import GameView, Json
from companion.table.writer import Writer
from firmware.power import check_power_off, request_power_off
from firmware.process import Hardware
from firmware.reader.presence import key_of
from firmware.readings import AWAY, Fault, Reading
from firmware.speaker import Speaker

T = TypeVar("T")
GOODBYE_SECONDS = 6

log = logging.getLogger(__name__)


class Table:
    """Any thread may call `emit` and `ask`, use the `backups`, and read. All else runs on the writer's."""

    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        rig: Hardware,
        speaker: Speaker,
        key: Key,
        timers: Timers,
        presets: Presets | None,
    ) -> None:
        self.store, self.thinker, self.rig, self.speaker, self.key = store, thinker, rig, speaker, key
        self.now, self._presets, self._pieces = timers.now, presets or Presets(), pieces.of_all()
        self.writer = Writer(timers, self._ring, self.announce)
        self.inputs = Inputs(timers, thinker, self._soon, lambda: self.situation)
        self._bridged: dict[str, float] = {}
        """The tags that a bridge has sent lately, and when each was answered."""
        self._announcer = Announcer(store, self.inputs, rig, speaker, simulated=presets is not None)
        self.feed, self.backups = self._announcer.feed, store.backups
        self.game = GameInPlay(store, self._announcer, self.inputs, timers)
        self.history = HistoryEditor(store, self.game, self._announcer)
        self.game.reload()
        self.game.beginners.reload()
        if self.game.current:
            self._announcer.talk.new_game(self.game.beginners.play_in(self.game.match))

    # From other threads

    def emit(self, reading: Reading) -> None:
        """Takes a reading from the firmware."""
        self._soon(partial(self.inputs.hear, reading))

    def _soon(self, alarm: Alarm) -> None:
        self.writer.post(partial(self._ring, alarm))

    def ask(self, job: Callable[[], T]) -> T:
        """Runs a job on the writer's thread, and returns its result."""
        return self.writer.submit(job).result()[0]

    @property
    def situation(self) -> Situation:
        game, saved = self.game.told, self.store.games.current
        return Situation(
            games=GAMES,
            pieces=self._pieces,
            plan=self.rig.plan,
            presets=self._presets,
            settings=self.store.settings,
            tags=self.store.tags,
            parts=self.inputs.parts,
            seq=self._announcer.seq,
            game_id=saved.id if saved else None,
            match=game.match if game else None,
            suspense=self._announcer.pause is not None,
            bots_move=self.inputs.bot.action,
            in_task=self.inputs.workshop.task is not None,
            wants=self.inputs.wants,
        )

    @property
    def secret(self) -> bool:
        """Whether the game hides something, so that the doctor must not show all that is sensed."""
        return bool((game := self.game.current) and game.match.state.secret)

    # The way of a gesture

    def hear_bridge(self, uid: str, arrived: float) -> None:
        """A reader of another kind says only that a tag is there, again and again while it rests.

        A tag is away from the last answer to the next request, so a slow table does not make it count twice.
        """
        self._bridged = {each: at for each, at in self._bridged.items() if arrived - at < AWAY}
        if key_of(uid) not in self._bridged:
            self.inputs.parts = {**self.inputs.parts, "bridge": None}
            self.handle(self.situation.tap(uid))
        self._bridged[key_of(uid)] = self.now()  # a tap that was not saved is a tap the next time too

    def handle(self, gesture: Gesture) -> None:
        """Does what a gesture asks. A refusal becomes a long beep and a notice; the disk's is raised too."""
        if isinstance(gesture, Tap | Press | Hold):
            self._announcer.talk.skip_lesson()
        for each in self.inputs.overhear(gesture):
            if isinstance(each, Gesture) and self._announcer.pause and self.inputs.plays_on(each):
                self.game.end_pause()
                self.announce()
            with self._refusing_aloud():
                self.obey(self.inputs.handle(each) if isinstance(each, Gesture) else [each])

    def obey(self, asked: Commands) -> None:
        """Carries out what an input asks, up to the first refusal."""
        for command in asked:
            match command:
                case Gesture():
                    with suppress(CannotSave):
                        self.handle(command)
                case commands.Play(action, amends, suspense):
                    self.game.play([action], amends, suspense)
                case commands.Overrule():
                    self.game.overrule(command)
                case commands.Lay():
                    self.game.lay(command)
                case commands.Undo():
                    self.game.undo(whole=True)
                case commands.Start(match):
                    with blamed_on(match.game):
                        match = setups.as_sensed(match, self.situation)
                    self.game.start(match)
                case commands.PowerOff():
                    self._power_off()
                case commands.Save(settings, tags):
                    self.store.save(settings, tags)
                case commands.ReplaceTag():
                    self.game.replace_tag(command)
                case commands.EndTask():
                    self.inputs.workshop.close()
                case commands.Later() | commands.Compute():
                    self.inputs.workshop.defer(command)
                case commands.Hide():
                    self._announcer.talk.hide()
                case Tell(tone="refused") if question := self.inputs.game.insists_on:
                    self._announcer.add(command, self.secret)
                    self._announcer.add(Tell(question), self.secret)
                case Tell() | Say() | Beep():
                    self._announcer.add(command, self.secret)

    def announce(self) -> bytes:
        """Tells what has happened since the last time. Returns the state, encoded."""
        self._announcer.announce(self.game.told, self.situation)
        return self.feed.encoded

    def _ring(self, alarm: Alarm) -> None:
        with suppress(CannotSave), self._refusing_aloud():
            self.obey(alarm() or [])

    @contextmanager
    def _refusing_aloud(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.obey([Beep("refused"), Tell(refusal.message, "refused")])
            if isinstance(refusal, CannotSave):
                raise

    def preview(self, match: Match) -> Json:
        """The state as it would be with this game."""
        return self._announcer.state(GameView.of(match), self.situation)

    def open_task(self, request: object) -> None:
        task = self.inputs.task_for(request)
        self.obey([*task.begin(self.situation), Tell(None)])
        self.inputs.workshop.open(task)

    def steer_task(self, step: str) -> None:
        self.obey(self.inputs.workshop.steer(step))

    def _power_off(self) -> None:
        try:
            check_power_off()
        except Fault as fault:
            raise refusal_of(fault) from None
        goodbye = Message("say_goodbye", "Goodbye! Wait until the green light stays off, then pull the plug.")
        self.obey([Beep("undone"), Say([Line(goodbye, "key")], cuts=True)])
        self.announce()
        Thread(target=self._power_off_when_said, name="power off", daemon=True).start()

    def _power_off_when_said(self) -> None:
        self.speaker.finish(GOODBYE_SECONDS)
        try:
            request_power_off()
        except Fault as fault:
            log.error("%s", fault)

    # Letting phones in

    def knock(self, asker: str | None) -> Knock:
        knock, told = self.inputs.joining.ask(asker)
        self.obey(told)
        return knock

    def admit(self, allow: bool) -> None:
        self.obey(self.inputs.joining.answer(allow))

    def replace_key(self) -> None:
        self.key.replace()
        self.inputs.joining.revoke()
