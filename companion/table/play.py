"""The game in play. Each change is applied, viewed and committed, and then handed to the announcer."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from companion.engine import Illegal, Line, Match, Message, Press, Record, Refusal, Sound, State
from companion.engine.corrections import correct
from companion.plugins import blamed_on
from companion.sensors.commands import Lay, Overrule, ReplaceTag, Tell
from companion.sensors.situation import no_game
from companion.sensors.timers import Timers
from companion.settings import Settings
from companion.store.store import Store
from companion.table import setups
from companion.table.announcer import Announcer, Pause
from companion.table.beginners import Beginners
from companion.table.corrections import Outcome, corrected, overruled, reverted
from companion.table.inputs.routing import Inputs
from companion.table.view import GameView, steps_back
from companion.voice import script

UNDO_RUN_SECONDS = 4
"""After undos in such quick succession, nobody has put anything back yet."""


class Stale(Refusal):
    """The request was made for a revision that has passed."""


def _undone(put_back: list[Message]) -> Message:
    return Message("undone", "Undone. {steps}", steps=put_back)


class GameInPlay:
    """Any thread may read the properties. All else runs on the writer's."""

    def __init__(self, store: Store, announcer: Announcer, inputs: Inputs, timers: Timers) -> None:
        self._store, self._announcer, self._inputs, self._timers = store, announcer, inputs, timers
        self.current: GameView | None = None
        self.beginners = Beginners(store.history)
        self._on_table: tuple[State, float] | None = None
        """During a run of undos: where the real pieces still lie, and when the last undo was."""

    @property
    def match(self) -> Match:
        if not (current := self.current):
            raise no_game()
        return current.match

    @property
    def told(self) -> GameView | None:
        """The game as the players know it."""
        return pause.before if (pause := self._announcer.pause) else self.current

    def check_seq(self, seq: int) -> None:
        if seq != (latest := self._announcer.seq):
            raise Stale("stale", "Somebody else was quicker. Look at the table, and try again.", seq=latest)

    def _check_no_pause(self) -> None:
        """What a phone chose while a verdict waited was meant for the game before that move."""
        self.check_seq(self._store.seq)

    # Which game it is

    def start(self, match: Match) -> None:
        with blamed_on(match.game):
            match = setups.dealt(setups.carried_on(match, self._store.history), Random())
        game = GameView.of(match)
        self._store.games.start(match, setups.started(self._store.settings, match))
        self.put_on_table(game, script.begun)

    def put_on_table(self, game: GameView | None, lines: Callable[[Match], list[Line]]) -> None:
        self._inputs.workshop.close()
        self._inputs.cards.close()
        self._changed(game, [("ok", 0)])
        self._announcer.talk.new_game(bool(game and self.beginners.play_in(game.match)))
        self._announcer.talk.say(lines(game.match) if game else [])

    def reload(self) -> None:
        """Takes the store's game, in which nothing has moved: only a name or a tag may differ."""
        saved = self._store.games.current
        if self.current and not saved:
            self._changed(None, [])
        elif saved and not (self.current and self.current.match is saved.match):
            self.current = GameView.of(saved.match)
            if not self._announcer.pause:
                self._inputs.follow()

    def replace_tag(self, swap: ReplaceTag) -> None:
        tags = {swap.old: None, swap.new: swap.piece}
        self.end_pause()  # an undo in the pause would bring the old tag back
        actions = self.match.record.actions if self.current else ()
        retagged = tuple(
            each | {"tag": swap.new} if each.get("tag") == swap.old else each for each in actions
        )
        if retagged != actions:
            self._store.games.change(GameView.of(self.match.with_actions(retagged)).match, tags=tags)
            self.reload()
        else:
            self._store.save(tags=tags)

    # Playing

    def play_by_phone(self, actions: Sequence[Any]) -> None:
        self._check_no_pause()
        state = self.match.state
        # The refusal of a later action would tell how an earlier one came out, and leave no trace.
        if len(actions) > 1 and state.secret:
            by_chance = {kind for asks in state.CHANCE for kind in state.ANSWERS[asks]}
            if not all(state.parse(action)["type"] in by_chance for action in actions):
                raise Illegal("one_at_a_time", "While this game has secrets, its moves go one at a time.")
        self.play(actions)

    def play(self, actions: Sequence[Any], amends: bool = False, suspense: bool = False) -> None:
        """With `suspense` the move is told at once, and its verdict after the real pieces have shown it."""
        before, shown, seq = self.match.undo() if amends else self.match, self.current, self._store.seq
        seconds = self._store.settings.verdict_delay_ms / 1000 if suspense else 0
        with blamed_on(before.game):
            match = before.play(*actions)
            game, sounds = GameView.of(match), match.state.sounds()
        lines = script.moves(before, match, announced=bool(seconds))
        self._store.games.change(match, together=True)
        self.current = game
        if seconds and shown:
            self._announcer.move_on([("ok", 0)])
            self._announcer.talk.say(script.move(before, match.record.actions[-1]))
            self._announcer.pause = Pause(shown, seq, sounds, lines)
            self._timers.set("verdict", seconds, self.end_pause)
        else:
            self._tell_verdict(sounds, lines)

    def end_pause(self) -> None:
        """When its time has come, or at once if the players go on."""
        if pause := self._announcer.pause:
            self._tell_verdict(pause.sounds, pause.lines, cuts=False)

    def _tell_verdict(self, sounds: list[Sound], lines: list[Line], cuts: bool = True) -> None:
        self._changed(self.current, sounds, cuts)
        self._announcer.talk.say(lines)
        has_buttons = self._inputs.parts.get("pins", "none") is None
        if self.match.state.over and not self.match.state.on_screen and has_buttons:
            self._tell(script.PLAY_AGAIN)

    def lay(self, lay: Lay) -> None:
        """What a sweep changes is no correction: no real piece has moved."""
        before, settings = self.match, self._store.settings.updated(lay.rows)
        with blamed_on(before.game):
            adds_one = len(lay.actions) > 0 and tuple(lay.actions[:-1]) == before.record.actions
            match = before.play(lay.actions[-1]) if adds_one else before.with_actions(lay.actions)
        self._commit(match, [(lay.signal, 0)], settings=settings)
        if lay.notice:
            self._announcer.add(Tell(lay.notice), secret=False)
        if not match.state.laying:
            starts = before.state.laying
            self._announcer.talk.say(
                script.moves(match.undo(), match, False) if starts else script.asked(match)
            )

    # Undoing

    def undo(self, whole: bool) -> None:
        """`whole` takes back what the players did last: half a move, a correction, or joined actions."""
        self._inputs.overhear(Press("undo"))  # also by phone, so that the same piece can be tapped again
        if pause := self._announcer.pause:  # with no word of what to put back, which would be the verdict
            self._commit(self.match.with_actions(pause.before.match.record.actions), [("undone", 0)])
            self._announcer.talk.say([Line(_undone([])), *script.asked(self.match)])
        elif whole and self._inputs.game.prompt:
            self._inputs.game.start_afresh()
            self._announcer.sounds.append(("undone", 0))
            self._announcer.talk.say([Line(_undone([])), *script.asked(self.match)], cuts=True)
        elif whole and (saved := self._store.games.current) and saved.before_correction:
            self.revert()
        else:
            self._take_back(whole)

    def _take_back(self, whole: bool) -> None:
        before, steps, now = self.match, 1, self._timers.now()
        joined = saved.joined if whole and (saved := self._store.games.current) else ()
        while len(before.record.actions) - steps + 1 in joined:
            steps += 1
        in_a_run = self._on_table and now - self._on_table[1] < UNDO_RUN_SECONDS
        on_table = self._on_table[0] if self._on_table and in_a_run else before.state
        with blamed_on(before.game):
            match = before.take_back(steps_back(before, steps, whole))
            put_back = [] if match.state.on_screen else on_table.put_back(match.state)
        self._commit(match, [("undone", 0)])
        self._tell(_undone(put_back))
        self._announcer.talk.say(script.asked(match))
        self._on_table = (on_table, now)

    # Correcting

    def correct(
        self, change: Any, preview: bool = False, answers: Sequence[Any] = (), instead: bool = False
    ) -> Outcome:
        """`instead` puts the correction in the last one's place."""
        self._check_no_pause()
        before = self._before_correction() if instead else self.match
        if preview and (before.state.secret or self.match.state.secret):
            raise Illegal("no_preview", "Trying changes out would give away what is hidden in this game.")
        with blamed_on(before.game):
            outcome = corrected(before, correct(before, change, answers))
        if not preview:
            self._put_right(outcome, before.record)
        return outcome

    def overrule(self, command: Overrule) -> None:
        """The real pieces have the last word, so this correction cannot be taken back."""
        with blamed_on(self.match.game):
            outcome = overruled(self.match, command.action, command.notice)
        self._put_right(outcome)

    def revert(self) -> None:
        with blamed_on(self.match.game):
            outcome = reverted(self.match, self._before_correction())
        self._put_right(outcome)

    def _put_right(self, outcome: Outcome, before: Record | None = None) -> None:
        self._commit(outcome.match, outcome.sounds, before_correction=before)
        self._announcer.show(outcome.notice)
        self._announcer.talk.say(outcome.lines)

    def _before_correction(self) -> Match:
        if not ((saved := self._store.games.current) and saved.before_correction):
            raise Illegal("nothing_to_revert", "The last change was not a correction.")
        return Match.replay(saved.match.game, saved.before_correction)

    # What every change ends in

    def _commit(
        self,
        match: Match,
        sounds: list[Sound],
        settings: Settings | None = None,
        before_correction: Record | None = None,
    ) -> None:
        game = GameView.of(match)
        settings = setups.corrected(settings or self._store.settings, self.match.record, match.record)
        self._store.games.change(match, settings=settings, before_correction=before_correction)
        self._changed(game, sounds)

    def _changed(self, game: GameView | None, sounds: list[Sound], cuts: bool = True) -> None:
        self._timers.cancel("verdict")
        self.current, self._on_table = game, None
        if game:
            self.beginners.note(game.match)
        self._announcer.move_on(sounds, cuts)
        self._inputs.follow()

    def _tell(self, message: Message) -> None:
        self._announcer.add(Tell(message), self.match.state.secret)
