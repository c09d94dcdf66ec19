"""Every screen of play in a telling state, for the accessibility test and for the screenshots.

A scene takes the table, a function that opens a page, and the players' names, and returns the page.
"""

import random

from playwright.sync_api import expect

from companion.engine import Record
from companion.engine.scanner import COLOURS
from companion.games import replay
from companion.games.tutankhamun.tiles import ON_PATH
from tests.browser.phones import TV
from tests.support.plays import points, rounds

NAMES = ("North", "East", "South", "West", "Northeast", "Southwest")
LONG_NAMES = tuple(f"{name} by {name} and then a long way on" for name in NAMES)
RING = (1, 2, 3, 4, 8, 12, 16, 15, 14, 13, 9, 5)
PATHS = [[0, 6], [0, 7], [0, 10], [0, 11], [2, 6], [7, 8], [11, 15], [9, 10], [6, 7], [10, 11]] + [
    [one, other] for one, other in zip(RING, (*RING[1:], RING[0]), strict=True)
]
LAPTOP = (1360, 800)

SCENES = {}


def scene(function):
    SCENES[function.__name__.replace("_", "-")] = function
    return function


def shuffled_path(seed=1):
    tiles = [tile for tile, copies in ON_PATH.items() for _ in range(copies)]
    return [{"type": "lay", "tile": tile} for tile in random.Random(seed).sample(tiles, len(tiles))]


def shuffled_board(seed=1, goblins=True):
    dice = random.Random(seed)
    lays = [{"type": "lay", "crystal": crystal} for crystal in dice.sample(range(1, 17), 16)]
    return [lay | {"goblin": dice.choice(COLOURS)} for lay in lays] if goblins else lays


def play_until(table, game, players, deal, wanted, **options):
    """Puts a game on the table that random players took to a view which is `wanted`."""
    for seed in range(1000):
        dice = random.Random(seed)
        match = replay(Record(game, tuple(players), options, tuple(deal(seed))))
        while not match.state.over:
            legal = match.state.legal()
            match = match.play(dice.choice(legal[:4] if match.state.asks == "move" else legal))
            if wanted(match.view()):
                return table.post("/api/games", match.record.json())
    raise AssertionError("no game came to such a view")


def tomb(table, names, wanted):
    return play_until(table, "tutankhamun", names, shuffled_path, wanted)


def glade(table, names, wanted, **options):
    return play_until(table, "kobolde", names[:4], shuffled_board, wanted, paths=PATHS, **options)


def scored(view):
    return any(event["code"] == "scored" for event in view["events"])


def midway(view):
    return view["asks"] == "move" and len(view["scorings"]) > 1 and view["cleared"] and not scored(view)


def hunting(view):
    return view["asks"] == "step" and sum(view["scores"]) > 4 and view["events"][-1]["code"] == "right"


def showing(page, selector, *touches):
    for name in touches:
        page.get_by_role("button", name=name).first.click()
    expect(page.locator(selector).first).to_be_visible()
    return page


@scene
def welcome(table, phone, names):
    return showing(phone(), ".box")


@scene
def menu(table, phone, names):
    tomb(table, names, midway)
    return showing(showing(phone(), ".desert"), "dialog .menu", "Menu")


@scene
def invite(table, phone, names):
    return showing(phone("/#/join"), ".qr")


@scene
def joining(table, phone, names):
    return showing(phone("/#/join", key=False), ".code", "Ask to join")


@scene
def watching(table, phone, names):
    tomb(table, names, midway)
    return showing(phone(key=False), ".watching")


@scene
def undone(table, phone, names):
    tomb(table, names, lambda view: scored(view) and view["cleared"])
    return showing(phone(), ".alert .steps", "Undo")


@scene
def tutankhamun_setup(table, phone, names):
    table.new_game("tutankhamun", names, bots=[None] * (len(names) - 1) + ["hard"])
    return showing(phone("/#/new/tutankhamun"), ".players")


@scene
def tutankhamun_rules(table, phone, names):
    return showing(phone("/rules/tutankhamun"), ".rules")


@scene
def tutankhamun_laying(table, phone, names):
    table.new_game("tutankhamun", names, shuffled_path()[:17])
    return showing(phone(), ".palette")


@scene
def tutankhamun_path(table, phone, names):
    tomb(table, names, midway)
    return showing(phone(), ".desert")


@scene
def tutankhamun_treasures(table, phone, names):
    tomb(table, names, midway)
    return showing(phone(), ".treasures", "Treasures")


@scene
def tutankhamun_scoring(table, phone, names):
    def telling(view):
        last = scored(view) and view["scorings"][-1]
        return last and any(last["lids"]) and sum(last["held"]) > 4 and view["asks"] == "move"

    tomb(table, names, telling)
    return showing(phone(), ".fresh")


@scene
def tutankhamun_theft(table, phone, names):
    tomb(table, names, lambda view: view["asks"] == "steal" and len(view["answers"]) > 4)
    return showing(phone(), ".answers")


@scene
def tutankhamun_lid(table, phone, names):
    tomb(table, names, lambda view: view["asks"] == "lid")
    return showing(phone(), ".answers")


@scene
def tutankhamun_hint(table, phone, names):
    tomb(table, names, midway)
    return showing(phone(), ".panel.hint", "Hint")


@scene
def tutankhamun_won(table, phone, names):
    tomb(table, names, lambda view: view["over"] and len(view["countdown"]) > 9)
    return showing(phone(), ".countdown")


@scene
def tutankhamun_quick(table, phone, names):
    takes = [{"type": "take", "tile": tile} for tile in ("8a", "1b", "lid", "6c", "8a")]
    table.new_game("tutankhamun", names, takes, mode="quick")
    return showing(phone(), ".palette")


@scene
def tutankhamun_entry(table, phone, names):
    return showing(tutankhamun_quick(table, phone, names), ".entry", "Score", "Scarab")


@scene
def tutankhamun_tv(table, phone, names):
    tomb(table, names, midway)
    return showing(phone("/tv", key=False, size=TV), ".treasures")


@scene
def kobolde_setup(table, phone, names):
    table.new_game("kobolde", names[:3])
    return showing(phone("/#/new/kobolde"), ".players")


@scene
def kobolde_rules(table, phone, names):
    return showing(phone("/rules/kobolde"), ".rules")


@scene
def kobolde_laying(table, phone, names):
    table.new_game("kobolde", names[:4], shuffled_board()[:6])
    return showing(phone(), ".symbols")


@scene
def kobolde_step(table, phone, names):
    glade(table, names, hunting)
    return showing(phone(), ".goblins")


@scene
def kobolde_hints(table, phone, names):
    glade(table, names[:3], hunting, hints="colours")
    page = phone()
    page.locator(".goblins").get_by_role("button", name="yellow").click()
    return showing(page, ".goblins [aria-pressed=true]")


@scene
def kobolde_turn(table, phone, names):
    glade(table, names[:2], lambda view: view["asks"] == "turn", quarter_turn=True, hints="seen")
    return showing(phone(), ".turns")


@scene
def kobolde_won(table, phone, names):
    glade(table, names, lambda view: view["over"])
    return showing(phone(), ".revealed")


@scene
def kobolde_quick(table, phone, names):
    finds = [{"type": "find", "seat": seat, "crystal": 3 * n + 1} for n, seat in enumerate((0, 1, 1, 2))]
    table.new_game("kobolde", names[:4], finds, mode="quick")
    return showing(phone(), ".finders")


@scene
def kobolde_tv(table, phone, names):
    glade(table, names, hunting)
    return showing(phone("/tv", key=False, size=TV), ".glade")


@scene
def scorepad_round(table, phone, names):
    played = [*rounds([4, 13, 0, 9], [0, 5, 21, 0], [13, 3, 3, 7]), points(4, 0, 6)]
    table.new_game("scorepad", names[:4], played, title="Hearts", lowest_wins=True, target=100)
    return showing(phone(), ".paper")


@scene
def start_by_cards(table, phone, names):
    table.post("/api/gestures", {"tap": "table/game/tutankhamun"})
    for number, name in enumerate(names, 1):
        table.put(f"/api/names/table/player/{number}", {"name": name})
        table.post("/api/gestures", {"tap": f"table/player/{number}"})
    return showing(showing(phone(), ".box"), ".seated")


@scene
def workshop_cards(table, phone, names):
    table.put("/api/names/table/player/1", {"name": names[0]})
    return showing(phone("/#/workshop/cards"), ".kinds")


@scene
def sim_welcome(table, phone, names):
    return showing(phone("/sim", size=LAPTOP), ".lid")


def simulated(table, phone, game, names, enough):
    table.new_game(game, names[:3])
    table.post("/api/sim/run", {"job": "play", "pace_ms": 0})
    table.wait(enough, 120)
    table.post("/api/sim/run", {"job": "stop"})
    page = showing(phone("/sim", size=LAPTOP), ".tray.laid")
    expect(page.frame_locator("iframe").locator(".seats")).to_be_visible()
    return page


@scene
def sim_tutankhamun(table, phone, names):
    return simulated(table, phone, "tutankhamun", names, lambda state: state["played"] > 84 or state["over"])


@scene
def sim_kobolde(table, phone, names):
    return simulated(table, phone, "kobolde", names, lambda state: state["at"])
