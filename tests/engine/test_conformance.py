"""The conformance test passes the example, and names what is wrong with a broken game."""

from random import Random
from types import SimpleNamespace

import pytest

from companion.engine import Advice, Analysis, Match, Message, Nonconforming, check_game
from companion.engine.conformance import SOUNDS, TABLE_KEYS
from companion.table.view import NO_GAME
from firmware.signals import TUNES
from tests.support.examples import PEBBLES, game_of, pebbles
from tests.support.plays import game

DETAILS = 'return {"heap": self.heap}'
TAKE = "self.heap -= count"


def fault_of(code, **more):
    with pytest.raises(Nonconforming) as caught:
        for seed in range(5):
            check_game(game_of(code), Random(seed), **more)
    return caught.value


def test_the_example_passes():
    ((match, gestured),) = check_game(game_of(PEBBLES), Random(0))
    assert match.state.over and gestured


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('("take",)}', '("take", "give")}', "ANSWERS needs give in ACTIONS"),
        ("def on_take", "def take", "ACTIONS needs on_take in Pebbles"),
        ('scanners={"laid"', 'scanners={"layed"', "scanners needs layed in modes"),
        ("99), 10)", "99), 100)", "heap must be from 1 to 99"),
        ("self.scores = (0, 0)", "pass", "a number for each seat"),
        ('self.ask("take", 1 - self.actor)', 'self.ask("take", self.actor + 1)', "must be seats"),
        ('self.ask("take", 1 - self.actor)', 'self.ask("give", 0)', "give is asked"),
        (" if count <= self.heap]", " if self.heap]", "but the rules refuse it"),
        (
            "count <= self.heap]",
            "count <= self.heap and (count < 3 or self.heap > 8)]",
            "the rules accept it",
        ),
        ("self.end([self.actor])", "pass", "stuck"),
        ("self.end([self.actor])", "self.asks = None", "somebody is still asked"),
        (TAKE, TAKE + '; self.options["heap"] += 1', "changed the state"),
        (TAKE, TAKE + '; self.tell(Message("luck", "{n}", n=next(COUNTER)))', "led to another state"),
        ('count=action["count"], ', "", "KeyError: 'count'"),
        (DETAILS, 'return {"heap": {self.heap}}', "not JSON serializable"),
        (DETAILS, 'return {"share": 1 / self.heap}', "ZeroDivisionError"),
        (DETAILS, 'return {"scores": list(self.scores), "played": 1}', "uses itself: played, scores"),
        (
            'self.do({"type": "take", "count": int(gesture.piece)})',
            'Reply({"type": "take", "count": 3})',
            "scanner",
        ),
        (DETAILS, DETAILS + '\n    def sounds(self): return [("bang", 0)]', "the sound bang"),
        (DETAILS, DETAILS + '\n    def examples(self): return [{"type": "take"}]', "examples() gives"),
        ('"3": 1}', '"three": 1}', "ValueError"),
    ],
)
def test_a_broken_game_is_caught(old, new, said):
    code = "COUNTER = iter(range(10**9))\n" + pebbles("pebbles", old, new)
    assert said in str(fault_of(code))


def test_a_game_that_never_ends_is_caught():
    assert "does not end" in str(fault_of(pebbles("pebbles", TAKE, "pass"), longest=50))


def test_a_fault_comes_with_the_record_that_leads_to_it():
    code = pebbles("pebbles", DETAILS, 'return {"share": 1 / self.heap}')
    with pytest.raises(ZeroDivisionError):
        Match.replay(game_of(code), fault_of(code).record).view()


@pytest.mark.parametrize(
    ("counts", "details", "said"), [([3], {}, "not in legal"), ([], {}, "at once"), ([1], {"a": {1}}, "JSON")]
)
def test_a_broken_bot_is_caught(counts, details, said):
    why = Message("why", "Because.")
    brain = SimpleNamespace(
        advise=lambda *_: (Advice({"type": "take", "count": count}, why) for count in counts),
        analyse=lambda *_: Analysis([], details),
    )
    assert said in str(fault_of(PEBBLES, brain=brain))


def test_every_key_of_the_state_is_named_if_a_game_uses_it(bare):
    keys = sorted(bare.new_game("kobolde").keys() - game("kobolde").state.details().keys())
    assert {"seq", "scores", "highest_wins", "played_title"} <= set(keys)
    fault = fault_of(pebbles("pebbles", DETAILS, f"return dict.fromkeys({keys})"))
    assert str(fault).rpartition(": ")[2].split(", ") == keys


def test_it_knows_the_tables_keys_and_sounds(bare):
    assert (bare.state.keys() - NO_GAME.keys(), set(SOUNDS)) == (TABLE_KEYS, set(TUNES))
