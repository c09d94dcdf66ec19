"""A table that has a reader and nothing else: cards stand in for its buttons."""

import random
import re

import pytest

from companion.catalogues import SHELL, for_browser
from companion.engine import Hold, Message, Press, Tap
from companion.games import GAMES
from companion.plugins import folder_of
from companion.sensors.buttons import BUTTONS
from companion.voice.wording import Wording
from firmware.part import STUCK
from firmware.reader import checks
from firmware.readings import PartChanged
from tests.support.plays import COLOURS, board, draws, lay, step
from tests.support.rigged import notice
from tests.support.stepped import Stepped

CARDS = [
    "hold",
    "player/1",
    "player/2",
    "game/tutankhamun",
    "game/kobolde",
    *(f"button/{b}" for b in BUTTONS),
]


class Alone(Stepped):
    def __init__(self, data):
        super().__init__(data, pins="none")
        self.cards = {card.removeprefix("button/"): f"04CA0000{n:06X}" for n, card in enumerate(CARDS)}

    def enrol_cards(self):
        for card, uid in zip(CARDS, self.cards.values(), strict=True):
            self.put(f"/api/tags/{uid}", {"piece": f"table/{card}"})

    def show(self, *cards):
        return [self.tap(self.cards[card]) for card in cards][-1]

    def begin(self, game, actions=(), **options):
        self.post("/api/games", {"game": game, "players": ["A", "B"], "options": options, "actions": actions})

    def make(self, gesture, uid=None):
        if isinstance(gesture, Hold) or (isinstance(gesture, Tap) and gesture.with_no):
            self.show("hold")
        return self.show(gesture.button) if isinstance(gesture, Press | Hold) else self.tap(uid)

    @property
    def match(self):
        return self.table.situation.match


@pytest.fixture
def table(tmp_path):
    with Alone(tmp_path / "data") as alone:
        alone.enrol_cards()
        yield alone


def heard(state):
    return " ".join(line["text"] for line in state["said"])


@pytest.mark.slow
def test_a_whole_game_of_tutankhamun_and_the_next(table):
    chance = random.Random(3)
    tags = table.enrol("tutankhamun", chance)
    path = chance.sample([uid for uid, piece in tags.items() if piece not in ("mask", "pyramid")], 69)
    table.show("game/tutankhamun", "player/1", "player/2", "game/tutankhamun")
    for uid in path:
        table.tap(uid)
    table.run(3)
    made = []
    while not (match := table.match).state.over:
        legal = match.state.legal()
        action = {"type": "pass"} if {"type": "pass"} in legal else chance.choice(legal[:3])
        for gesture in match.scanner().gestures(action):
            own = (uid for uid, piece in tags.items() if piece == getattr(gesture, "piece", None))
            state = table.make(gesture, getattr(gesture, "tag", None) or next(own, None))
        assert table.match.record.actions == (*match.record.actions, action)
        assert not re.search("[Pp]ress|“no”", heard(state))
        made.append(action["type"])
    assert "pass" in made and state["winners"]
    assert table.show("no")["over"]
    assert (table.show("hold", "no")["id"], table.state["played"]) == (2, 0)


@pytest.mark.slow
def test_a_whole_game_of_kobolde(table):
    chance = random.Random(1)
    tags = table.enrol("kobolde", chance)
    sections = [uid for uid, piece in tags.items() if piece == "section"]
    named, goblins = {piece: uid for uid, piece in tags.items()}, chance.choices(COLOURS, k=16)
    table.show("game/kobolde", "player/1", "player/2", "game/kobolde")
    for number, section in enumerate(sections, 1):
        table.tap(section)
        table.tap(named[f"crystal/{number}"])
    pile, sought, finds, at = chance.sample(range(1, 17), 16), {}, [0, 0], None
    while not (state := table.run(2))["over"]:
        seat = state["to_act"]
        assert state["notice"] is None and not re.search("[Pp]ress|“no”", heard(state))
        if state["asks"] == "draw":
            sought[seat] = pile.pop()
            table.tap(named[f"token/{sought[seat]}"])
            continue
        at = sought[seat] if sought[seat] != at else at % 16 + 1
        table.show(guess := chance.choice([goblins[at - 1], *COLOURS]))
        if table.tap(sections[at - 1])["said"][-1]["text"].endswith("Tap its colour."):
            table.show(goblins[at - 1])
        finds[seat] += at == sought[seat] and guess == goblins[at - 1]
    assert state["scores"] == finds and state["winners"] == [finds.index(4)]


def test_an_undo_card_that_wobbles_takes_back_one_move(table):
    table.begin("kobolde", [{"type": "find", "seat": 0}] * 3, mode="quick")
    for _ in range(4):
        state = table.tap(table.cards["undo"], 0.6, then=0.3)
    assert state["played"] == 2
    table.run(1)
    assert table.show("undo")["played"] == 1


def test_the_hold_card_clears_one_tile_and_is_soon_forgotten(table):
    tiles = [uid for uid, piece in table.enrol("tutankhamun", random.Random(1)).items() if piece == "8a"]
    table.begin("tutankhamun", mode="quick")
    table.show("hold")
    table.tap(tiles[0])
    table.tap(tiles[1])
    table.show("hold")
    table.run(10)
    table.tap(tiles[2])
    assert [action["type"] for action in table.match.record.actions] == ["clear", "take", "take"]


def test_the_hold_card_ends_a_short_path_and_overrules_a_verdict(table):
    table.begin("tutankhamun", lay("2a 2a 4a")[:-1])
    assert table.show("no")["laying"]
    assert not table.show("hold", "no")["laying"]
    table.begin("kobolde", [*board(), *draws(5, 6), step(1, "green")])
    table.show("hold", "red")
    assert table.match.record.actions[-1]["shown"] == "red"


def test_a_phone_is_let_in_by_the_hold_card_and_green_but_not_by_a_guess(table):
    table.request("POST", "/api/join", {}, key=False)
    assert "Tap the Hold card and then the green card to let it in." in heard(table.state)
    assert table.show("green")["joining"]
    assert notice(table.show("hold", "green")) == "joined"


def test_the_table_speaks_of_cards_until_a_real_button_is_pressed_and_remembers(rigged):
    assert not rigged.state["by_cards"]
    rigged.stickers("table", "button/no")
    rigged.emit(PartChanged("pins", STUCK))
    state = rigged.skip(0)
    assert (state["by_cards"], state["parts"]["pins"]["absent"], state["notice"]) == (True, True, None)
    rigged.click("red")
    assert not rigged.restart().state["by_cards"]


def test_a_reader_is_missed_only_once_there_has_been_one(bare):
    bare.emit(PartChanged("reader", checks.offline("uart", OSError(), None)))
    assert (bare.skip(0)["parts"]["reader"]["absent"], bare.state["notice"]) == (True, None)
    bare.stickers("kobolde", "section")
    assert "absent" not in bare.state["parts"]["reader"]


@pytest.mark.parametrize(
    ("language", "buttons"),
    [("en", r"\bpress\b|“no”|\bhold green"), ("de", r"\b(ge)?drück|„nein“"), ("ru", r"нажми|удерживай")],
)
def test_no_line_asks_for_a_button(language, buttons):
    words = Wording(language, None, {}, by_cards=True)
    lines = {
        code: text
        for package in (SHELL, *map(folder_of, GAMES.values()))
        for code, text in for_browser(package, language)["codes"].items()
        if isinstance(text, str) and re.search(buttons, text, re.IGNORECASE)
        if not re.match("by_cards|one_gesture|buttons?_", code)  # the rule itself, the API and the doctor
    }
    said = [
        words(Message(code, text, **dict.fromkeys(re.findall(r"{(\w+)}", text), "x")))
        for code, text in lines.items()
    ]
    assert len(said) > 20
    assert [text for text in said if re.search(buttons, text, re.IGNORECASE)] == []


def test_a_players_name_is_not_reworded():
    line = Message("any", "{player}, press “no”.", player="Hot press red")
    assert Wording("en", None, {}, by_cards=True)(line) == "Hot press red, tap the No card."


def test_set_up_offers_the_tray_only_with_one(bare):
    def offered():
        return next(game["offered"] for game in bare.get("/api/catalog")["games"] if game["id"] == "kobolde")

    assert "tray" not in offered() and {"laid", "quick"} <= set(offered())
    bare.emit(PartChanged("tray", None))
    bare.skip(0)
    assert "tray" in offered()
