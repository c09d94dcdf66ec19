"""The table builds the view before it commits, and stays usable whatever a game or an owner has stored."""

from dataclasses import dataclass, replace
from typing import ClassVar

import pytest

from companion.engine import Game, Hold, Message, Scanner, State
from companion.games import GAMES
from companion.store.folder import Folder
from companion.store.store import open_store
from tests.support.plays import board, draws, step
from tests.support.rigged import Rigged, notice, unsaid

GO = {"type": "go"}


@dataclass
class Fragile(State):
    """Its second action leads to a state that cannot be shown."""

    ACTIONS: ClassVar = {"go": {}}
    ANSWERS: ClassVar = {"go": ("go",)}
    steps: int = 0

    def begin(self):
        self.scores = (0, 0)
        self.ask("go", 0)

    def legal(self):
        return [GO]

    def on_go(self):
        self.steps += 1

    def question(self):
        return Message("ask_go", "Go.")

    describe = lambda self, action: Message("do_go", "Gone.")  # noqa: E731

    def details(self):
        if self.steps == 2:
            return {"broken": {1, 2} if self.options["fault"] == "not json" else 1 / 0}
        return {"seq": -1, "notice": "mine", "id": "mine", "parts": None}


class Pressing(Scanner):
    def handle(self, gesture):
        if isinstance(gesture, Hold):
            raise KeyError(gesture.button)
        return self.do(GO)


@pytest.fixture
def fragile(monkeypatch):
    options = {"fault": (lambda name, value: value, "raises")}
    game = Game(
        id="fragile",
        title="Fragile",
        package=__name__,
        players=range(2, 3),
        modes={"plain": Fragile},
        options=lambda players: options,
        scanners={"plain": Pressing},
    )
    monkeypatch.setitem(GAMES, game.id, game)


@pytest.mark.parametrize("fault", ["raises", "not json"])
def test_an_action_whose_view_fails_is_not_saved(bare, fragile, fault):
    before = bare.new_game("fragile", actions=[GO], fault=fault)
    answer = bare.request("POST", "/api/actions", {"seq": before["seq"], "action": GO})
    assert (answer.status, answer.json["code"]) == (422, "game_fault")
    assert notice(bare.post("/api/gestures", {"press": "red"})) == "game_fault"
    record = {"game": "fragile", "players": ["A", "B"], "options": {"fault": fault}, "actions": [GO, GO]}
    assert [bare.request("POST", path, record).status for path in ("/api/games", "/api/history")] == [422] * 2
    insert = {"seq": before["seq"], "change": {"type": "insert", "at": 1, "action": GO}}
    assert bare.request("POST", "/api/corrections", insert).status == 422
    assert unsaid(bare.restart().state) == unsaid(before)


def test_a_scanner_that_fails_is_named(bare, fragile):
    bare.new_game("fragile")
    told = bare.post("/api/gestures", {"hold": "red"})["notice"]
    assert (told["tone"], told["params"]) == ("refused", {"title": "Fragile", "kind": "KeyError"})


def test_a_games_view_cannot_overwrite_the_tables_keys(bare, fragile):
    state = bare.new_game("fragile")
    assert (state["seq"], state["notice"], state["id"], state["parts"]) == (1, None, 1, {"store": None})


@pytest.mark.slow
def test_a_correction_that_drops_thousands_of_actions_leaves_a_small_state(bare):
    walk = [step(1, "green"), step(2, "red")] * 4991
    state = bare.new_game("kobolde", actions=[*board(), *draws(3, 9), *walk])
    insert = {"type": "insert", "at": 19, "action": step(2, "red")}
    answer = bare.request("POST", "/api/corrections", {"seq": state["seq"], "change": insert})
    assert (state["played"], answer.status, answer.json["code"]) == (10_000, 422, "too_long")
    answer = bare.post("/api/corrections", {"seq": state["seq"], "change": {"type": "remove", "at": 17}})
    assert answer["dropped"][-1]["params"] == {"count": len(walk) - 30}
    assert answer["state"]["notice"]["params"]["changes"][-1] == answer["dropped"][-1]
    assert len(bare.request("GET", "/api/state").data) < 30_000


@pytest.mark.parametrize("options", [{"head_start": [1, 0]}, {"crystals_to_win": 8}])
def test_a_board_takes_no_option_that_depends_on_the_players(bare, options):
    answer = bare.request("PUT", "/api/boards/kobolde", options | {"paths": [[0, 1]]})
    assert (answer.status, answer.json["params"], bare.state["seq"]) == (
        400,
        {"name": next(iter(options))},
        0,
    )


def test_such_an_option_stored_earlier_does_not_break_playing_again(tmp_path):
    stored = {"kobolde": {"head_start": [1, 0], "paths": [[0, 1]]}}
    with open_store(Folder(tmp_path)) as store:
        store.save(replace(store.settings, boards=stored))
    with Rigged(tmp_path, sensors=False) as table:
        find = {"type": "find", "seat": 0}
        table.new_game("kobolde", ("A", "B", "C"), [find], mode="quick", crystals_to_win=1)
        options = table.post("/api/gestures", {"hold": "no"})["options"]
    assert (options["head_start"], options["paths"]) == ([0, 0, 0], [[0, 1]])
