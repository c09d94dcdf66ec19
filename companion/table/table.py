"""The running whole: readings and requests come in, and their commands are carried out on one thread."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Thread
from typing import TypeVar

from companion.bots import Thinker
from companion.engine import Line, Match, Message, Refusal
from companion.plugins import blamed_on
from companion.store import CannotSave, Store
from companion.table import setups
from companion.table.announcer import Announcer
from companion.table.commands import (
    Beep,
    Commands,
    Compute,
    EndTask,
    Hide,
    Lay,
    Overrule,
    Play,
    PowerOff,
    ReplaceTag,
    Save,
    Say,
    Start,
    Tell,
    Undo,
)
from companion.table.faults import refusal_of
from companion.table.history import HistoryEditor
from companion.table.inputs.gestures import WAIT_SECONDS, Gesture
from companion.table.inputs.routing import Inputs, as_enrolled
from companion.table.inputs.situation import Situation
from companion.table.inputs.stored import PAD, TRAY, PadCalibration, TrayCalibration
from companion.table.inputs.workshop import Task
from companion.table.key import Key
from companion.table.outputs.feed import Feed
from companion.table.outputs.hardware import RigOutput
from companion.table.outputs.voice import VoiceOutput
from companion.table.play import GameInPlay
from companion.table.timers import Alarm, Timers
from companion.table.view import GameView, Json
from companion.table.writer import Writer
from firmware.hardware import Hardware
from firmware.power import check_power_off
from firmware.readings import ButtonChanged, Fault, PartChanged, Reading
from firmware.speaker import Speaker

T = TypeVar("T")


@dataclass(frozen=True)
class Spares:
    """What a simulated table brings along, so that it needs no workshop. It is never stored."""

    tags: Mapping[str, str] = field(default_factory=dict)
    calibration: PadCalibration | None = None
    tray: TrayCalibration | None = None


class Table:
    """The running whole.

    Any thread may call `emit`, `ask`, `do` and `bridged`, and read the properties. All else runs on the
    writer's thread.
    """

    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        rig: Hardware,
        speaker: Speaker,
        key: Key,
        timers: Timers,
        spares: Spares | None,
    ) -> None:
        self.store, self.thinker, self.rig, self.speaker, self.key = store, thinker, rig, speaker, key
        self._timers, self._spares = timers, spares
        self.writer = Writer(timers, self._ring, self.announce)
        self.inputs = Inputs(timers, thinker, lambda alarm: self.writer.post(partial(self._ring, alarm)))
        self.feed = Feed()
        outputs = (self.feed, RigOutput(rig), VoiceOutput(speaker))  # no other may delay the phones
        self._announcer = Announcer(store, self.inputs, outputs, simulated=spares is not None)
        self.game = GameInPlay(store, self._announcer, self.inputs, timers)
        self.history = HistoryEditor(store, self.game, self._announcer)

    # From other threads

    def emit(self, reading: Reading) -> None:
        """Takes a reading from the firmware."""
        self.writer.post(partial(self._hear, reading))

    def ask(self, job: Callable[[], T]) -> T:
        """Runs a job on the writer's thread, and returns its result."""
        return self.writer.submit(job).result()[0]

    def do(self, job: Callable[[], object]) -> bytes:
        """Runs a change on the writer's thread, and returns the state that it left."""
        return self.writer.submit(job).result()[1]

    def bridged(self, uid: str) -> Callable[[], None]:
        """The job for a tag that a bridge has just sent."""
        return partial(self._hear_bridge, uid, self._timers.now())

    @property
    def situation(self) -> Situation:
        spares, settings, game = self._spares or Spares(), self.store.settings, self.game.told
        parts = self.inputs.parts
        return Situation(
            seq=self._announcer.seq,
            match=game.match if game else None,
            suspense=self._announcer.pause is not None,
            settings=settings,
            tags=self.store.tags,
            spare_tags=spares.tags,
            calibration=settings.get(PAD) or spares.calibration,
            tray=settings.get(TRAY) or spares.tray,
            tray_sensors=self.rig.plan.tray_sensors if parts.tray_reads or parts.tray_is_stale else (),
            tray_is_stale=parts.tray_is_stale,
        )

    @property
    def calibrated(self) -> bool:
        return self.situation.calibration is not None

    @property
    def secret(self) -> bool:
        """Whether the game hides something, so that the pad's readings must be withheld."""
        return bool((game := self.game.current) and game.match.state.secret)

    # The way of a gesture

    def _hear(self, reading: Reading) -> None:
        if isinstance(reading, PartChanged):
            self.obey(self.inputs.parts.hear(reading))
        gestures = self.inputs.gestures_of(reading)
        if isinstance(reading, ButtonChanged) and self.inputs.presses.starts_wait(reading):
            self._timers.set("buttons", WAIT_SECONDS, lambda: self._take(self.inputs.presses.overdue()))
        self._take(gestures)

    def _hear_bridge(self, uid: str, arrived: float) -> None:
        with self.inputs.bridge.sighting(uid, arrived) as is_tap:
            for gesture in self.inputs.bridged_tap(uid) if is_tap else ():
                self.handle(gesture)

    def _take(self, gestures: list[Gesture]) -> None:
        for gesture in gestures:
            with suppress(CannotSave):
                self.handle(gesture)

    def handle(self, gesture: Gesture) -> None:
        """Does what a gesture asks. A refusal becomes a long beep and a notice; the disk's is raised too."""
        gesture = as_enrolled(gesture, self.store.tags)
        if self._announcer.pause and self.inputs.plays_on(gesture, self.situation):
            self.game.end_pause()
            self.announce()
        with self._refusing_aloud():
            self.obey(self.inputs.handle(gesture, self.situation))

    def obey(self, commands: Commands) -> None:
        """Carries out what an input asks, up to the first refusal."""
        for command in commands:
            match command:
                case Play(action, amends, suspense):
                    self.game.play([action], amends, suspense)
                case Overrule():
                    self.game.overrule(command)
                case Lay():
                    self.game.lay(command)
                case Undo():
                    self.game.undo(whole=True)
                case Start(match):
                    with blamed_on(match.game):
                        match = setups.on_tray(match, self.situation.tray_for(match.game))
                    self.game.start(match)
                case PowerOff():
                    self._power_off()
                case Save(settings, tags):
                    self.store.save(settings, tags)
                case ReplaceTag():
                    self.game.replace_tag(command)
                case EndTask():
                    self.inputs.workshop.close()
                case Compute():
                    self._compute(command)
                case Hide():
                    self._announcer.talk.hide()
                case Tell() | Say() | Beep():
                    self._announcer.add(command, self.secret)

    def announce(self) -> bytes:
        """Tells every output what has happened since the last time. Returns the state, encoded."""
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

    def open_task(self, task: Task) -> None:
        self.obey([*task.begin(self.situation), Tell(None)])
        self.inputs.workshop.open(task)

    def _compute(self, work: Compute) -> None:
        task = self.inputs.workshop.task

        def take(result: object) -> Commands:
            return work.then(result, self.situation) if self.inputs.workshop.task is task else []

        def run() -> None:
            self.writer.post(partial(self._ring, partial(take, work.job())))

        Thread(target=run, name="workshop", daemon=True).start()

    def _power_off(self) -> None:
        try:
            check_power_off()
        except Fault as fault:
            raise refusal_of(fault) from None
        goodbye = Message("say_goodbye", "Goodbye! Wait until the green light stays off, then pull the plug.")
        self.obey([Beep("undone"), Say([Line(goodbye, "key")], cuts=True)])
        self._announcer.powers_off = True

    def replace_key(self) -> None:
        self.key.replace()
        self.inputs.joining.revoke()
