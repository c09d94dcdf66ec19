"""Bots for a game that brings no knowledge of its own, and for questions that need none."""

from dataclasses import dataclass
from random import Random
from typing import ClassVar

import pytest

from companion.engine import Game, Illegal, Match, Message, Record, State, fields
from companion.games import GAMES
from tests.bots.helpers import advice, analysis
from tests.support.plays import MODES, NAMES, at_random, game


@dataclass
class Nim(State):
    """Take one or two; whoever takes the last wins."""

    ACTIONS: ClassVar = {"take": {"count": fields.between(1, 2)}}
    ANSWERS: ClassVar = {"take": ("take",)}
    heap: int = 0

    def begin(self):
        self.heap = self.options["heap"]
        self.ask("take", 0)

    @property
    def secret(self):
        return self.options["hidden"] and not self.over

    def legal(self):
        return [{"type": "take", "count": count} for count in (1, 2) if count <= self.heap]

    def on_take(self, count):
        self.heap -= count
        return self.ask("take", 1 - self.actor) if self.heap else self.end([self.actor])

    def question(self):
        return Message("nim", "Take some.")

    def describe(self, action):
        return self.question()


NIM = Game(
    id="nim",
    title="Nim",
    package=__name__,
    players=range(2, 3),
    modes={"plain": Nim},
    options=lambda players: {"heap": (fields.integer, 4), "hidden": (fields.boolean, False)},
)


def nim(**options):
    return Match.replay(NIM, Record("nim", ("North", "South"), options))


@pytest.mark.parametrize("heap", [1, 2, 4, 5])
def test_playouts_find_the_winning_move(heap):
    assert advice(nim(heap=heap), looks=3000).action["count"] == heap % 3


def test_playouts_do_not_peek_at_secrets():
    assert advice(nim(heap=4, hidden=True)) == advice(nim(heap=5, hidden=True))


def test_playouts_stop_when_told():
    assert advice(nim(heap=10**9), looks=50).reason.code == "why_guess"


def test_a_game_that_is_stuck_is_named():
    with pytest.raises(Illegal, match="no move"):
        advice(nim(heap=0))


def test_a_game_without_a_coach_still_says_who_won():
    found = analysis(nim(heap=2).play({"type": "take", "count": 2}))
    assert [line["code"] for line in found["lines"]] == ["analysis_winners", "analysis_none"]


def test_a_game_with_no_levels_says_that_it_has_no_bot():
    with pytest.raises(Illegal, match="Bots cannot play this game"):
        advice(game("scorepad"))


@pytest.mark.parametrize(("name", "mode"), [(name, mode) for name, mode in MODES if GAMES[name].levels])
def test_advice_alone_leads_from_the_empty_table_to_the_end(name, mode):
    """Only the players can know what luck brings, such as a find by a token that the table has not seen."""
    match, chance = game(name, mode=mode), Random(0)
    while not match.state.over:
        assert len(match.record.actions) < 1000, "the game never ends"
        action, lucky = advice(match, looks=0).action, match.scanner().by_luck()
        assert action not in lucky
        if lucky and chance.random() < 0.2:
            action = lucky[0]
        match = match.play(next(legal for legal in match.state.legal() if action.items() <= legal.items()))
    assert analysis(match)["winners"] == list(match.state.winners)


def test_with_the_tray_bots_need_no_luck_for_the_table_knows_what_they_seek():
    match = Match.replay(
        GAMES["kobolde"], Record("kobolde", NAMES[:2], {"mode": "tray"}, bots=("hard", "hard"))
    )
    while not match.state.over and len(match.record.actions) < 200:
        action = advice(match, looks=0).action
        match = match.play(next(legal for legal in match.state.legal() if action.items() <= legal.items()))
    assert max(match.state.scores) == match.state.options["crystals_to_win"]


def test_quick_mode_says_why_it_has_no_analysis():
    assert analysis(at_random(game("kobolde", mode="quick"), 0))["lines"][1]["code"] == "analysis_quick"
