"""What the engine knows of a game is what the game declares, whatever its words are."""

from dataclasses import dataclass
from typing import ClassVar

import pytest

from companion.engine import Game, Illegal, Malformed, Match, Message, Record, State, fields
from companion.engine.corrections import correct
from companion.engine.record import MAX_ACTIONS


@dataclass
class Walk(State):
    """Cards are dealt in a row, and then visited, for ever."""

    ACTIONS: ClassVar = {
        "deal": {"card": fields.string, "tag?": fields.uid},
        "go": {},
        "visit": {"place": fields.integer},
    }
    ANSWERS: ClassVar = {"deal": ("deal", "go"), "visit": ("visit",)}
    LAYING: ClassVar = "deal"
    IDLE: ClassVar = ("go",)

    row: tuple[str, ...] = ()
    at: str | None = None

    def begin(self):
        self.scores = (0,)
        self.ask("deal", None)

    def legal(self):
        return []

    def skip(self):
        return GO if self.laying else None

    def on_deal(self, card, tag=None):
        self.row += (card,)
        if len(self.row) == 3:
            self.on_go()

    def on_go(self):
        self.ask("visit", 0)

    def on_visit(self, place):
        self.at = self.row[place - 1]

    def question(self):
        return Message("walk", "Go on.")

    def describe(self, action):
        return self.question()

    def details(self):
        return {"at": self.at} | dict.fromkeys(("over", "scores", "game", "played"), "overwritten")


class Blind(Walk):
    BOTS: ClassVar = False


WALK = Game(
    id="walk",
    title="Walk",
    package=__name__,
    players=range(1, 2),
    modes={"quick": Walk, "blind": Blind},
    places=("place",),
)
GO, VISIT = {"type": "go"}, {"type": "visit", "place": 2}


def deal(cards):
    return [{"type": "deal", "card": card} for card in cards]


def walk(*actions, bots=(), **options):
    return Match.replay(WALK, Record("walk", ("North",), options, actions, bots))


def test_laying_out_goes_by_the_games_own_word():
    match = walk(*deal("a"), {"type": "deal", "card": "b", "tag": "04:aa:bb:cc"})
    assert (match.state.laying, match.view()["laying"], match.play(GO).state.laying) == (True, True, False)
    assert match.laid_tags() == {"04AABBCC": 2}
    assert [WALK.traits(mode) for mode in WALK.modes] == [
        {"lay": "deal", "bots": b, "fewest": 1} for b in (True, False)
    ]


def test_a_correction_follows_the_pieces_and_drops_an_idle_action_without_a_word():
    fixed = correct(walk(*deal("ab"), GO, VISIT), {"type": "insert", "at": 1, "action": deal("x")[0]})
    assert (fixed.match.state.at, fixed.dropped) == ("b", [])
    assert fixed.match.record.actions == (*deal("xab"), {"type": "visit", "place": 3})
    assert correct(walk(*deal("abc")), {"type": "remove", "at": 1}).match.record.actions == (*deal("bc"), GO)


def test_the_mode_says_whether_it_has_bots_and_its_name_does_not():
    assert walk(GO, bots=("easy",), mode="quick").bot == "easy"
    with pytest.raises(Malformed, match="Bots must know"):
        walk(bots=("easy",), mode="blind")


def test_details_cannot_overwrite_the_view():
    match = walk(*deal("abc"), VISIT)
    assert [match.view()[key] for key in ("at", "over", "scores", "game", "played")] == [
        *("b", False, [0], "walk", 4)
    ]
    assert match.state.view()["scores"] == [0]


def of_length(length):
    return walk(*deal("abc"), *[VISIT] * (length - 3))


@pytest.mark.slow
def test_a_correction_fills_a_game_but_does_not_overfill_it():
    insert = {"type": "insert", "at": 4, "action": VISIT}
    full = correct(of_length(MAX_ACTIONS - 1), insert).match
    assert len(Record.from_json(full.record.json()).actions) == MAX_ACTIONS
    with pytest.raises(Illegal, match="10000 actions at most"):
        correct(full, insert)


def test_a_game_that_is_too_long_already_opens_and_can_be_put_right():
    match = of_length(MAX_ACTIONS + 1)
    changed = correct(match, {"type": "replace", "at": MAX_ACTIONS + 1, "action": VISIT | {"place": 1}})
    assert (changed.match.state.at, match.undo().view()["played"]) == ("a", MAX_ACTIONS)
    with pytest.raises(Illegal, match="at most"):
        match.play(VISIT)
