"""Whole games of Kobolde on the emulated tray, with hasty hands: does the table keep to what happened?"""

import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.figures import Figure, scaled
from benchmarks.goblins import FIDGETS, FORGETS, SLIDES, family_game
from benchmarks.hands import Hands
from companion.engine import COLOURS
from firmware.emulators.field import TrayField
from tests.support.on_tray import GLANCE, PATIENCE, OnTray, uid_of

FIRST = 1000  # the rules were worked out on seeds below this
BOARDS, MODES = 50, ("tray", "tray", "tray", "quick")
HURRIES, GREEDY = 0.2, 0.4
"""Shares: of the steps, left before their verdict; of the chances to tap a card too early or once more."""
ENDS = {
    "asked": "those that went astray although the table asked",
    "wrong": "those that went wrong with no question",
    "refused": "walks that stayed refused",
}
ON_PAD = "04CA11B8A7E000"


def games(scratch, share):
    seeds = range(FIRST, FIRST + scaled(BOARDS, share))
    with ProcessPoolExecutor(2, get_context("fork")) as processes:
        folders = [scratch / f"hasty-{seed}" for seed in seeds]
        evenings = dict(zip(seeds, processes.map(evening, folders, seeds), strict=True))
    counts = sum(evenings.values(), Counter())
    what = f"hasty games of Kobolde with the true result, of {len(seeds) * len(MODES)}"
    yield Figure(what, str(counts.pop("true", 0)))
    for end, what in ENDS.items():
        times, boards = counts.pop(end, 0), [f"board {seed}" for seed in seeds if evenings[seed][end]]
        figure = Figure(what, str(times), ", ".join(boards))
        yield figure if end == "asked" else figure._replace(target="none", holds=not times)
    for name, times in sorted(counts.items()):
        yield Figure(f"in them, {name}", str(times))


def evening(data, seed, modes=MODES):
    """A walk on a tray whose sensors lie any way round, and then games. Counts their ends, and the slips."""
    chance, counts = random.Random(seed), Counter()
    field = TrayField(seed, magnet=chance.choice(("rigid", "free")), orientation=seed % 8)
    with OnTray(data, seed, field) as table:
        misnamed = chance.randrange(40)  # later than the walk's end, in half of them

        def named(task, colour):
            if task["done"] != misnamed or counts["colours misnamed in a walk"]:
                return colour
            counts["colours misnamed in a walk"] += 1
            return chance.choice([other for other in COLOURS if other != colour])

        counts["entries of the walks"] = len(table.walk(named))
        if table.feed_state["notice"]["code"] != "walk_done":
            return counts + Counter(refused=1)
        _calibrate_pad(table, chance)
        for mode in modes:
            players, rules = chance.randint(2, 4), {"crystals_to_win": chance.randint(2, 3)}
            table.new_game("kobolde", mode=mode, **rules)  # cards start what was played last
            options = table.begin(players)["options"]
            assert (options["mode"], options["corners"]) == (mode, field.corners), "the corners are turned"
            goblins = [field.shows(section) for section in sorted(field.places)]
            game = family_game(chance, options["places"], goblins, players, **rules)
            family = (Callers if mode == "tray" else Family)(table, chance, counts)
            counts[family.play(game)] += 1
    return counts


def _calibrate_pad(table, chance):
    """From any corner on."""
    first = chance.randrange(len(COLOURS))
    table.post("/api/workshop", {"task": "calibrate", "game": "kobolde"})
    for channel, colour in enumerate(table.tray.corners[first:] + table.tray.corners[:first]):
        table.bench.place(ON_PAD, channel)
        table.tap(ON_PAD, 1)
        table.click(colour)
    assert table.feed_state["notice"]["code"] == "calibrated", "the pad is not calibrated"


class Family(Hands):
    """Plays quick mode. All do what the table asks of them, and never undo or correct."""

    def __init__(self, table, chance, counts):
        super().__init__(table, chance)
        self.slips, self.asked = counts, False
        self.scores = [0] * len(table.feed_state["scores"])
        self.emptied = set()

    def slip(self, name, share):
        made = self.chance.random() < share
        self.slips[name] += made
        return made

    def play(self, game):
        """Returns "true", or at the first difference whether the table had "asked" about that step."""
        moves = list(_moves(game))
        for number, (step, finders) in enumerate(moves, 1):
            if not self.carry(step, may_hurry=not finders and number < len(moves)):
                continue
            if finders and self.slip("cards before the verdict", GREEDY):
                self.card(finders[0])
            self.wait()
            for seat in finders:
                self.find(seat, step["to"])
            while step["to"] in self.emptied and number < len(moves) and self.slip("cards once more", GREEDY):
                self.card(self.chance.randrange(len(self.scores)))
            if not self.is_true():
                return "asked" if self.asked else "wrong"
            self.asked = False
        assert self.table.feed_state["winners"] == list(game.state.winners), "the game has not ended"
        return "true"

    def is_true(self):
        return self.table.feed_state["scores"] == self.scores

    def carry(self, step, may_hurry):
        """Returns whether the hand then waits for the table."""
        tray, chance = self.table.tray, self.chance
        self.table.run(
            tray.set_down(step["to"], off=3, arc=0 if self.slip("slides", SLIDES) else 40) + GLANCE
        )
        if may_hurry and self.slip("steps left early", HURRIES):
            self.table.run(chance.uniform(0, 1))
            return False
        return True

    def wait(self):
        self.table.run(self.chance.uniform(0, 2))

    def card(self, seat):
        return self.tap(uid_of(f"player/{seat + 1}"))

    def find(self, seat, section):
        self.scores[seat] += 1
        self.emptied.add(section)
        for attempt in range(4):
            if self.table.feed_state["scores"][seat] >= self.scores[seat]:
                return
            if attempt:  # it was refused
                self.asked = True
                self.table.carry(section, lambda state: False)
            self.card(seat)


class Callers(Family):
    """Plays tray mode, where each step has a call and a verdict."""

    def __init__(self, table, chance, counts):
        super().__init__(table, chance, counts)
        self.made, self.hurrying = [], False

    @property
    def judged(self):
        return [action for action in self.table.table.game.match.record.actions if action["type"] == "step"]

    def is_true(self):
        """A step whose section was not clear is recorded with none."""
        steps = [{"to": made["to"]} | judged for made, judged in zip(self.made, self.judged, strict=False)]
        return steps == self.made and len(self.judged) == len(self.made) and super().is_true()

    def carry(self, step, may_hurry):
        table = self.table
        if table.tray.section and not self.hurrying and self.slip("liftings for nothing", FIDGETS):
            table.carry(table.tray.section, lambda state: False)
            if table.feed_state["prompt"]:
                self.press("no")
        if not self.slip("presses forgotten", 0.5 if self.hurrying else FORGETS):
            self.press(step["guess"])
        self.made.append(step)
        self.hurrying = not (super().carry(step, may_hurry) or self.question())
        return not self.hurrying

    def question(self):
        state = self.table.feed_state
        missed = (state["notice"] or {}).get("code") == "step_missed"
        return "missed" if missed else (state["prompt"] or {}).get("wants")

    def is_answered(self):
        return len(self.judged) >= len(self.made)

    def wait(self):
        """Told that a step was missed, they go back to the first with no verdict, and on from there."""
        table, going_back = self.table, False
        for _ in range(12):
            table.run(PATIENCE, lambda state: self.is_answered() or self.question())
            if self.is_answered():
                return
            question, judged = self.question(), len(self.judged)
            self.asked, going_back = self.asked or bool(question), going_back or question == "missed"
            step = self.made[judged if going_back else -1]
            if table.tray.section != step["to"] or not question:
                table.run(table.tray.lift() + 1)
                table.run(table.tray.set_down(step["to"]) + 2.5)
                continue
            self.press(step["shown" if question == "shown" else "guess"])
            if self.question() == "missed":  # pressed before the tray had read, so they hear it out again
                table.run(2)
            if not going_back and len(self.judged) > judged:
                return


def _moves(game):
    """Each step, with the seats that find a lucky crystal before the next one."""
    states = list(game.states())
    numbers = [number for number, action in enumerate(game.record.actions) if action["type"] == "step"]
    for number, end in zip(numbers, [*numbers[1:], -1], strict=True):
        step, before = game.record.actions[number], states[number]
        finders = [seat for seat in before.seats if states[end].scores[seat] > before.scores[seat]]
        yield step | {"shown": before.goblins[step["to"] - 1]}, finders
