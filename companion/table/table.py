"""The running whole. Every input ends in one of its methods, on the writer's thread."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

from companion.bots import Thinker
from companion.engine import Illegal, Match, Message, Record, Refusal, Scanner, State
from companion.engine.corrections import Correction, correct
from companion.engine.state import Sound
from companion.games import replay
from companion.store import Prepared, Store
from companion.store.games import Saved
from companion.table.bot_seat import BotSeat
from companion.table.door import Door
from companion.table.feed import Feed
from companion.table.senses import Senses
from companion.table.writer import Writer
from firmware.hardware import Hardware

if TYPE_CHECKING:
    from companion.table.simulation import Simulation

T = TypeVar("T")

UNDO_RUN_SECONDS = 4
NO_GAME: dict[str, Any] = {
    **dict.fromkeys(("game", "id", "asks", "to_act", "question")),
    **{key: [] for key in ("players", "bots", "scores", "winners", "events")},
    "options": {},
    "played": 0,
    "over": False,
}


class Stale(Refusal):
    """The request was made for a revision that has passed."""


class Table:
    """`ask` and `do` may be called from any thread; all else runs inside them."""

    def __init__(self, store: Store, thinker: Thinker, key: str | None = None) -> None:
        self.store, self.thinker = store, thinker
        self.simulation: Simulation | None = None
        self.feed = Feed()
        self.writer = Writer(self.settle)
        self.door = Door(self, key)
        self.senses = Senses(self)
        self.bot = BotSeat(self)
        self.scanner: Scanner[Any] | None = None
        self.notice: dict[str, Any] | None = None
        self._notice_ids = count(store.seq * 100 + 1)
        if store.unavailable:
            self.tell(store.unavailable, "refused")
        self._undone: tuple[State, float] | None = None
        self._followed: Saved | None = None
        self._game_view = NO_GAME

    @contextmanager
    def running(self) -> Iterator["Table"]:
        with self.writer:
            self.ask(lambda: None)
            yield self

    def ask(self, job: Callable[[], T]) -> T:
        return self.writer.submit(job).result()

    def do(self, job: Callable[[], object]) -> bytes:
        """Runs a change, and returns the state that it left."""

        def run() -> bytes:
            job()
            self.settle()
            return self.feed.encoded

        return self.ask(run)

    @property
    def rig(self) -> Hardware:
        assert self.senses.rig
        return self.senses.rig

    @property
    def calibrated(self) -> bool:
        return self.senses.calibration is not None

    @property
    def secret(self) -> bool:
        """Whether the pad's readings must be withheld."""
        return bool((game := self.store.game) and game.match.state.secret)

    # The game

    @property
    def match(self) -> Match:
        if (game := self.store.game) is None:
            raise Illegal("no_game", "No game is running. Start one on the phone.")
        return game.match

    def check_seq(self, seq: int) -> None:
        if seq != self.store.seq:
            raise Stale(
                "stale", "Somebody else was quicker. Look at the table, and try again.", seq=self.store.seq
            )

    def start(self, match: Match) -> None:
        self.store.start(match)
        self._changed_game()

    def play_again(self) -> None:
        record = self.match.record
        options = {**record.options, **self.store.settings.boards.get(record.game, {})}
        self.start(replay(Record(record.game, record.players, options, bots=record.bots)))

    def resume(self, game_id: int) -> None:
        self.store.resume(self.store.load(game_id))
        self._changed_game()

    def restore(self, prepared: Prepared) -> None:
        self.store.restore(prepared)
        self._changed_game()
        self.tell(Message("restored", "The backup is restored. What it replaced is among the backups."))

    def play(self, actions: Sequence[Any], amend: bool = False) -> None:
        """`amend` puts the actions in the place of the last one."""
        if len(actions) > 1:
            self._check_no_probe(actions)
        match = (self.match.undo() if amend else self.match).play(*actions)
        self.store.change(match, together=True)
        self._changed(match.state.sounds())
        if match.state.over and self.senses.has_buttons:
            self.tell(Message("play_again", "Hold “no” to play again with the same players."))

    def _check_no_probe(self, actions: Sequence[Any]) -> None:
        """The refusal of a later action would tell how an earlier one came out, and leave no trace."""
        state = self.match.state
        by_chance = {kind for asks in state.CHANCE for kind in state.ANSWERS[asks]}
        if state.secret and not all(state.parse(action)["type"] in by_chance for action in actions):
            raise Illegal("one_at_a_time", "While this game has secrets, its moves go one at a time.")

    def undo(self, whole: bool) -> None:
        """`whole` takes back what the players see as one move: a half-made one, or actions saved together."""
        if whole and (self.senses.held_back or (self.scanner and self.scanner.prompt())):
            self.reset_scanner()
            self.senses.sound(("undone", 0))
        else:
            self._take_back(whole)

    def _take_back(self, whole: bool) -> None:
        before, steps = self.match, 1
        while whole and self.store.game and len(before.record.actions) - steps + 1 in self.store.game.joined:
            steps += 1
        match, on_table = before.undo(steps), before.state
        # After undos in quick succession, nobody has put anything back yet.
        if self._undone and time.monotonic() - self._undone[1] < UNDO_RUN_SECONDS:
            on_table = self._undone[0]
        self.store.change(match)
        self._changed([("undone", 0)])
        self.senses.forget_tap()
        self._undone = (on_table, time.monotonic())
        self.tell(Message("undone", "Undone. {steps}", steps=on_table.put_back(match.state)))

    def correct(self, change: Any, preview: bool) -> Correction:
        if preview and self.match.state.secret:
            raise Illegal("no_preview", "Trying changes out would give away what is hidden in this game.")
        correction = correct(self.match, change)
        if not preview:
            self.store.change(correction.match, correction=True)
            self._changed([("ok", 0)])
            self.tell(Message("corrected", "The game is corrected. {dropped}", dropped=correction.dropped))
        return correction

    def revert(self) -> None:
        if (actions := self.store.settings.before_correction) is None:
            raise Illegal("nothing_to_revert", "The last change was not a correction.")
        self.store.change(self.match.with_actions(actions))
        self._changed([("undone", 0)])
        self.tell(Message("reverted", "The correction is taken back."))

    def _changed_game(self) -> None:
        self.senses.close_workshop()
        self._changed([("ok", 0)])

    def _changed(self, sounds: list[Sound]) -> None:
        self.notice = self._undone = None
        self.senses.sound(*sounds)

    # What the phones are told

    def tell(self, message: Message, tone: str = "info") -> None:
        self.notice = {"id": next(self._notice_ids), "tone": tone, **message.json()}

    @contextmanager
    def refusing_aloud(self) -> Iterator[None]:
        """For inputs that have nobody to answer: a refusal becomes a low beep and a notice."""
        try:
            yield
        except Refusal as refusal:
            self.senses.sound(("refused", 0))
            self.tell(refusal.message, "refused")

    def set_date(self, now: int) -> None:
        self.store.hear_date(now)

    def delete(self, game_id: int) -> None:
        self.store.delete(game_id)

    def rename(self, old: str, new: str) -> None:
        self.store.rename(old, new)

    def keep(self, match: Match) -> int:
        return self.store.keep(match)

    @property
    def verdict_delay_ms(self) -> int:
        return self.store.settings.verdict_delay_ms

    def reset_scanner(self) -> None:
        self.senses.drop_pending()
        self.scanner = None
        if game := self.store.game:
            match, actions = game.match, game.match.record.actions
            kind = match.game.scanners.get(match.state.options["mode"], Scanner)
            self.scanner = kind(match.state, actions[-1] if actions else None)

    def settle(self) -> None:
        if (game := self.store.game) is not self._followed:
            self._followed = game
            self._game_view = {"id": game.id, **game.match.view()} if game else NO_GAME
            self.reset_scanner()
            self.bot.follow(game.match if game else None)
        self.feed.publish(self._view())
        self.senses.play_sounds()
        self.senses.steer_pad()

    def _view(self) -> dict[str, Any]:
        store, senses = self.store, self.senses
        return {
            "seq": store.seq,
            **self._game_view,
            "notice": self.notice,
            "prompt": self.scanner and self.scanner.prompt(),
            "suspense": senses.held_back is not None,
            "verdict_delay_ms": self.verdict_delay_ms,
            "bot": self.bot.view,
            "can_revert": store.settings.before_correction is not None,
            "names": store.settings.names,
            "parts": {**senses.parts, "store": store.fault and store.fault.json()},
            "workshop": senses.workshop and senses.workshop.view(),
            "joining": self.door.code,
            "rescue": store.settings.rescue,
            "simulated": self.simulation is not None,
        }
