"""A whole evening with the phones in a drawer. The players go by what they hear, and by their pieces."""

import random
import re
import time
from queue import SimpleQueue

import pytest

from companion.games import GAMES
from tests.support.plays import COLOURS
from tests.support.rigged import AWAY_SECONDS

TREASURES = "Scarab Ankh Cat Eye Jar Lotus Falcon Cobra Ring Fan Boat Harp Throne Dagger Collar Coins Lid"
SYMBOLS = (
    "Sun Moon Mushroom Acorn Leaf Flower Snail Butterfly Fish Apple Key Bell Feather Heart Clover Ladybird"
)
PLAYERS = ("Mia", "Robbie", "Ben")
TURN = r"(?:Your turn, (\w+)|Next is (\w+)|Now (\w+)|Over to (\w+))\."


class Family:
    """Has the bench and its ears, and no way to make a request."""

    def __init__(self, table, game):
        self.cards = table.stickers("table", f"game/{game}", "player/4", "bot/easy", "player/1")
        table.put("/api/names/table/player/4", {"name": "Mia"})
        table.put("/api/names/table/player/1", {"name": "Ben"})
        self._table, self._bench, self._lines, self._lifted = table, table.bench, SimpleQueue(), {}
        self._heard, self.chance, self.winners = set(), random.Random(1), None

    def _listen(self):
        for line in self._table.feed.state["said"]:
            if line["id"] not in self._heard:
                self._heard.add(line["id"])
                self._lines.put(line["text"])

    def tap(self, uid, disc=None):
        time.sleep(max(0, self._lifted.get(uid, 0) + AWAY_SECONDS - time.monotonic()))
        assert self._bench.tap(uid, disc, hurry=bool(self._table.feed.state.get("laying")))
        self._lifted[uid] = time.monotonic()

    def press(self, button):
        self._bench.click(button)
        self._lifted.clear()

    def play(self):
        self._table.send = None
        with self._table.feed.listening(self._listen):
            for card in (*self.cards, self.cards[0]):
                self.tap(card)
            while not self.winners:
                text = self._lines.get(timeout=30)
                if won := re.fullmatch(r"(.*) (wins|share the win)!", text):
                    self.winners = re.split(", | and ", won[1])
                for pattern, answer in self.EARS.items():
                    if heard := re.fullmatch(pattern, text):
                        answer(self, *(group for group in heard.groups() if group))
        del self._table.send


class Explorers(Family):
    def __init__(self, table):
        super().__init__(table, "tutankhamun")
        box = GAMES["tutankhamun"].pieces
        tiles = [
            (kind, name) for kind, name in zip(box, TREASURES.split(), strict=False) for _ in range(box[kind])
        ]
        self.chance.shuffle(tiles)
        *uids, self.mask, self.pyramid = table.stickers(
            "tutankhamun", *(kind for kind, _ in tiles), "mask", "pyramid"
        )
        self.path = {
            place: (name, uid) for place, ((_, name), uid) in enumerate(zip(tiles, uids, strict=True), 1)
        }
        self.pawns, self.hands = dict.fromkeys(PLAYERS, 0), {player: [] for player in PLAYERS}
        self.points = dict.fromkeys(PLAYERS, 0)

    def lay(self):
        for _, uid in self.path.values():
            self.tap(uid)
        time.sleep(2)  # taps in such a hurry may be a sweep

    def ahead(self, player, name=None):
        return [at for at, tile in self.path.items() if at > self.pawns[player] and name in (None, tile[0])]

    def go(self, player, place=70):
        self.pawns[player] = place
        if place < 70:
            self.hands[player].append(self.path.pop(place))
        self.tap(self.hands[player][-1][1] if place < 70 else self.pyramid)

    def own_turn(self, player):
        self.go(player, self.chance.choice(self.ahead(player)[:2] or [70]))

    def bots_turn(self, player, skipped, name):
        self.go(player, self.ahead(player, name)[int({"nearest": 0, "one": 1}.get(skipped, skipped))])

    def clear(self, what):
        counted = re.fullmatch(r"path's first (\d+) tiles", what)
        for name in [None] * int(counted[1]) if counted else re.split(", | and ", what):
            rearmost = min(self.path)
            assert rearmost < min(self.pawns.values())
            assert name in (None, self.path.pop(rearmost)[0])

    def give_up(self, player, name):
        self.hands[player].remove(tile := next(tile for tile in self.hands[player] if tile[0] == name))
        return tile

    def steal(self, thief, name, victim):
        self.hands[thief].append(self.give_up(victim, name))
        self.tap(self.hands[thief][-1][1])

    def count(self, gains):
        for player, points in re.findall(r"(\S.*?) gets (\d+)\.", gains):
            self.points[player] += int(points)

    def robbed(self, player):
        self.points[player] += 1

    EARS = {  # noqa: RUF012
        r"From the start to the pyramid, tap .*": lay,
        TURN: own_turn,
        r"(Robbie) takes the (nearest) (\w+) ahead\.": bots_turn,
        r"(Robbie) skips (\w+) (\w+)(?: tiles)?, and takes the next\.": bots_turn,
        r"(Robbie) moves to the pyramid\.": go,
        r"Robbie wants to play the mask\. Tap it\.": lambda self: self.tap(self.mask),
        r"Robbie wants to play a lid\. Tap it\.": lambda self: self.tap(self.give_up("Robbie", "Lid")[1]),
        r"(Robbie) wants the (\w+) from (\w+)\. Tap that tile\.": steal,
        r"Clear the (.*)\.": clear,
        r"The \w+ scores\. (.*)": count,
        r".* from (.*), who scores 1 for the coins\.": robbed,
        r".*[Pp]ress “no”\.": lambda self: self.press("no"),
    }


class Seekers(Family):
    def __init__(self, table):
        super().__init__(table, "kobolde")
        table.calibrate()
        table.put("/api/settings", {"verdict_delay_ms": 0})
        table.new_game("kobolde", crystals_to_win=2, quarter_turn=True)
        self.sections = table.stickers("kobolde", *["section"] * 16)
        self.crystals = table.stickers("kobolde", *(f"crystal/{n}" for n in range(1, 17)))
        tokens = table.stickers("kobolde", *(f"token/{n}" for n in range(1, 17)))
        self.pile = self.chance.sample(list(enumerate(tokens)), 16)
        self.discs = [self.chance.randrange(4) for _ in range(16)]
        self.at, self.sought, self.finds = None, {}, []

    def lay(self):
        """Each lucky crystal goes beside the section of its number."""
        for section, disc, crystal in zip(self.sections, self.discs, self.crystals, strict=True):
            self.tap(section, disc)
            self.tap(crystal)

    def draw(self, player):
        self.sought[player], token = self.pile.pop()
        self.tap(token)

    def step(self, colour, section):
        self.press(colour)
        self.at = section
        self.tap(self.sections[section])

    def own_turn(self, player):
        self.mover = player
        self.step(
            self.chance.choice(COLOURS),
            self.sought[player] if self.sought[player] != self.at else self.at - 1,
        )

    def bots_turn(self, colour, symbol):
        self.mover = None
        self.step(colour, SYMBOLS.split().index(symbol))

    def bots_twist(self, symbol, button):
        section = SYMBOLS.split().index(symbol)
        self.discs[section] += 1 if button == "green" else -1
        self.tap(self.sections[section])
        self.press(button)

    def look_at_pendulum(self, verdict, colour):
        assert colour == COLOURS[self.discs[self.at] % 4]
        if verdict == "Right" and self.mover and self.sought[self.mover] != self.at:
            self.own_turn(self.mover)

    def find(self, player, symbol):
        assert SYMBOLS.split()[self.sought[player]] == symbol
        self.finds.append(player)

    EARS = {  # noqa: RUF012
        r"Tap each section .*": lay,
        r"(.*), draw a token and tap it\.|Draw a token for (.*), and tap it\.": draw,
        TURN: own_turn,
        r"Robbie guesses (\w+)\. Move the magic crystal to .*the (\w+)(?: lay)?\.": bots_turn,
        r"Robbie turns the section \w+ the (\w+) .* press (\w+)\.": bots_twist,
        r"(Right|No), it is (\w+) \w+[.!]": look_at_pendulum,
        r"(.*) finds the (\w+)! .*": find,
        r".*[Pp]ress “no”\.": lambda self: self.press("no"),
    }


@pytest.mark.slow
def test_tutankhamun_with_a_bot_by_ear(rigged):
    family = Explorers(rigged)
    family.play()
    state = rigged.state
    assert (state["players"], state["bots"]) == (list(PLAYERS), [None, "easy", None])
    assert family.winners == [PLAYERS[seat] for seat in state["winners"]]
    assert [max(0, 26 - points) for points in family.points.values()] == state["scores"]


@pytest.mark.slow
def test_kobolde_with_a_bot_by_ear(rigged):
    family = Seekers(rigged)
    family.play()
    state = rigged.state
    assert (state["id"], state["bots"]) == (2, [None, "easy", None])
    assert family.winners == [PLAYERS[seat] for seat in state["winners"]]
    assert list(map(family.finds.count, PLAYERS)) == state["scores"]
