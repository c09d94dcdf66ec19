"""Whole games of Tutankhamun through the emulated hardware, by hands that make every slip of a sweep.

The hands know what really lies on the table, and answer the table's questions truthfully. A game is right if
its record ends as that of the moves which they really made.
"""

import random
from collections import Counter
from itertools import pairwise

from benchmarks.figures import Figure, scaled
from benchmarks.hands import Hands
from benchmarks.sweeps import wind
from companion.engine import Record
from companion.games import replay
from firmware.emulators.wand import PITCH
from tests.support.stepped import Stepped

MOST_PASSES = 8


class Wrong(Exception):
    """The table has not kept to what really happened."""


class CarelessGame:
    """`seen` counts the slips that were made, and the questions that the table asked."""

    def __init__(self, table, chance):
        self.table, self.chance, self.hands, self.seen = table, chance, Hands(table, chance), Counter()
        self.tags = table.enrol("tutankhamun", chance)
        self.path = [uid for uid, piece in self.tags.items() if piece not in ("mask", "pyramid")]
        self.speed, self.quick = chance.uniform(100, 300), chance.random() < 0.3
        self.backwards = not self.quick and self.slips("swept backwards", 0.3)
        players = ["North", "East", "South", "West"][: chance.randint(2, 4)]
        table.new_game("tutankhamun", players, mode="quick" if self.quick else "laid")
        self.truth = replay(Record.from_json(table.get("/api/record")))
        self.shuffle()
        table.wand.missed, table.wand.late = 0.02, 0.02

    def slips(self, name, chance):
        made = self.chance.random() < chance
        self.seen[name] += made
        return made

    def shuffle(self):
        self.chance.shuffle(self.path)
        wind(self.table.wand, self.path, 1.5 * PITCH)

    def sweep(self, uids):
        self.hands.sweep(uids, self.speed)
        return self.table.run(2)

    def in_parts(self, uids, turning):
        """With lifts of two seconds. A `turning` hand takes every second part from its other end."""
        cuts = sorted(self.chance.sample(range(1, len(uids)), self.chance.choice((1, 1, 2, 3, 7))))
        for number, (low, high) in enumerate(pairwise([0, *cuts, len(uids)])):
            self.sweep(uids[low:high][:: -1 if turning and number % 2 else 1])

    # Laying

    def lay(self):
        if self.slips("tiles stirred", 0.15):
            self.table.wand.mute = {self.path[0]}
            for _ in range(self.chance.randint(1, 4)):
                self.sweep(self.path)
                self.shuffle()
            self.table.wand.mute = set()
        row = self.path[:: -1 if self.backwards else 1]
        if self.slips("parts with no overlap", 0.35):
            self.in_parts(row, turning=self.chance.random() < 0.7)
        elif self.slips("palette touched", 0.5):
            self.touch_palette(row)
        for _ in range(MOST_PASSES):
            if not (state := self.table.state)["laying"]:
                self.truth = self.truth.play(
                    *({"type": "lay", "tile": self.tags[u], "tag": u} for u in self.path)
                )
                return
            if notice := state["notice"]:
                self.seen[f"asked: {notice['code']}"] += 1
            self.in_parts(row, False) if self.slips("a pass in parts", 0.2) else self.sweep(row)
        raise Wrong("the path is never complete")

    def touch_palette(self, row):
        after = self.chance.randint(1, 58)
        self.hands.sweep(row, self.speed)
        state = self.table.run(until=lambda state: state["played"] >= after)
        left = Counter(self.tags[uid] for uid in row) - Counter(state["path"])
        if left.total() > 8:  # or the phone shows no palette
            self.table.act({"type": "lay", "tile": self.chance.choice(sorted(left))})
        self.table.run(2)

    # Playing

    def play(self):
        while not self.truth.state.over:
            lying = [uid for uid in self.path if uid in self.table.wand.places]
            begun = any(action["type"] != "lay" for action in self.truth.record.actions)
            if len(lying) > 5 and self.slips("swept in play", 0.06 if begun else 0.5):
                self.sweep_again(lying[:: self.chance.choice((1, 1, -1))])
            self.move(lying)
            self.table.run(self.chance.uniform(0, 2))

    def sweep_again(self, row):
        """Asked whether the sweep has made a move, the players look, and undo what it made."""
        self.table.run(self.chance.choice((0, 5, 5)))
        heard = {line["id"] for line in self.table.state["said"]}
        self.in_parts(row, False) if len(row) > 20 and self.chance.random() < 0.4 else self.sweep(row)
        state, played = self.table.state, len(self.truth.record.actions)
        if any("press undo" in line["text"] for line in state["said"] if line["id"] not in heard):
            self.seen["asked: whether it was a sweep"] += 1
            self.seen["asked: whether it was a sweep, and had to undo"] += state["played"] > played
            while self.table.state["played"] > played:
                self.hands.press("undo")
        if self.table.state["played"] != played:
            raise Wrong("a sweep has changed the game")

    def move(self, lying):
        state, before = self.truth.state, len(self.truth.record.actions)
        if state.asks in ("take", "clear") and lying:
            clears = state.asks == "clear" or self.chance.random() < 0.3
            uid = lying[0] if clears else self.chance.choice(lying[:4])
            action = {"type": "clear" if clears else "take", "tile": self.tags[uid], "tag": uid}
            self.tap(uid, with_no=clears)
        else:
            far = state.asks == "move" and not self.backwards and self.slips("a long move", 0.02)
            legal = [{"type": "pyramid"}] if state.asks == "take" else state.legal()
            action = self.chance.choice(legal[: 4 if state.asks == "move" and not far else None])
            for gesture in self.truth.scanner().gestures(action):
                self.hands.make(gesture, self.tags)
        if (self.table.state["question"] or {}).get("code") == "ask_turn_round":
            self.seen["asked: whether to turn the path round"] += 1
            self.hands.press("green" if self.is_backwards() else "no")
        actions = self.table.get("/api/record")["actions"]
        if actions[:-1] != list(self.truth.record.actions) or not action.items() <= actions[-1].items():
            raise Wrong(f"action {before + 1} should be {action}, after the true ones")
        self.truth = self.truth.play(actions[-1])
        state = self.truth.state
        gone = (
            {tile.tag for tile in state.gone}
            if self.quick
            else set(self.path) - {self.path[place - 1] for place in state.lying}
        )
        for uid in gone:
            self.table.wand.places.pop(uid, None)

    def tap(self, uid, with_no):
        if with_no:
            self.table.bench.press("no")
        self.hands.tap(uid)
        if with_no:
            self.table.bench.release("no")

    def is_backwards(self):
        return self.table.get("/api/record")["actions"][0].get("tag") == self.path[-1]


def one_game(data, seed):
    """Returns what was seen in it, or raises `Wrong`."""
    chance = random.Random(seed)
    with Stepped(data, seed=seed, selection=chance.uniform(0.005, 0.05)) as table:
        game = CarelessGame(table, chance)
        if not game.quick:
            game.lay()
        game.play()
        if (table.state["scores"], table.state["over"]) != (list(game.truth.state.scores), True):
            raise Wrong("the result differs")
    return +game.seen


def games(scratch, share):
    seen, wrong = Counter(), []
    for seed in range(total := scaled(200, share)):
        try:
            seen += one_game(scratch / f"careless-{seed}", seed)
        except Wrong as why:
            wrong.append(f"seed {seed}: {why}")
    what = f"careless games of Tutankhamun that went wrong, of {total}"
    yield Figure(what, str(len(wrong)), "; ".join(wrong), None, "none", not wrong)
    for name, times in sorted(seen.items()):
        yield Figure(f"in them, {name}", str(times))
