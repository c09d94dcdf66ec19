"""How well the tray reads random boards, through the real `Follower` on the emulated swinging field.

The boards lie on six sensors that are spread for 33 cm. After the walk the sections are dealt anew, hours
pass, and the crystal visits them in random order, about 2 mm off. A trap, such as a loudspeaker that comes
near, is sprung before every fourth step. A step is wrong if a wrong section or colour is named, and
unanswered after 6 s. Times are simulated, and leave out the computing. The twelve boards of a trap are too
few to show a fault of one board in a hundred. Two constants were chosen on these very boards: that of the
slow swing, and that by which the walk notices a hand.
"""

import copy
import os
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import repeat
from multiprocessing import get_context

from benchmarks.figures import Figure, ms, percentile, scaled
from firmware.emulators.field import LOUDSPEAKER, PHONE, TrayField
from firmware.readings import CrystalRested
from firmware.tray import Locator, WalkError
from hardware.trials import PATIENCE, SECTIONS, Tally, Trial, locate
from wiring.tray import sensor_places

FIRST = 10_000  # the constants were chosen on seeds below 1,000, but for two: see above
BOARDS, STEPS = 100, 32
FEW_BOARDS, FEW_STEPS = 12, 16


def trials(count, sensors=6, spread=330, corners=True, noisy=False, **box):
    """Calibrated boards with a game begun, and None for each whose walk was refused."""
    for seed in range(FIRST, FIRST + count):
        trial = Trial(TrayField(seed, sensor_places(sensors, spread), **box), seed)
        if noisy:
            trial.tray.noise, trial.tray.drift = 5 * trial.tray.noise, 3 * trial.tray.drift
        try:
            trial.calibrate(corners)
        except WalkError:
            yield None
        else:
            trial.begin()
            yield trial


def figure(what, tallies, right=None):
    tally = sum(filter(None, tallies), Tally())
    shares = tally.share(tally.right), tally.share(tally.wrong)
    faults = {"walks refused": tallies.count(None), "unanswered": tally.silent, "read twice": tally.doubled}
    notes = [f"{tally.steps:,} steps", *(f"{name}: {count}" for name, count in faults.items() if count)]
    row = Figure(f"tray, right / wrong: {what}", "{:.2f} / {:.2f}%".format(*shares), ", ".join(notes))
    if right is None:
        return row
    return row._replace(
        target=f"{right} / 0.2%", holds=shares[0] >= right and shares[1] <= 0.2 and all(tallies)
    )


def plain(share, magnet, right):
    boards = list(trials(scaled(BOARDS, share), magnet=magnet))
    tallies = [trial and trial.play(STEPS) for trial in boards]
    yield figure(f"{len(boards)} boards, a {magnet} magnet", tallies, right)
    tally = sum(filter(None, tallies), Tally())
    waits = tally.waits + [PATIENCE] * tally.silent
    yield Figure(
        "the slowest of those verdicts",
        f"{max(waits):.2f} s" if max(waits) < PATIENCE - 0.1 else f"over {PATIENCE:g} s",
        f"p50: {percentile(waits, 50):.2f} s, p99: {percentile(waits, 99):.2f} s",
        target="within 3 s",
        holds=max(waits) <= 3,
    )
    again = [trial.redone for trial in boards if trial and trial.redone]
    yield Figure("those walks that needed more entries", str(len(again)), f"{sum(again)} entries in all")


def rigs(share):
    count = scaled(FEW_BOARDS, share)
    for what, rig in {
        "the shortest walk, a free magnet": {"corners": False, "magnet": "free"},
        "a sideways magnet": {"magnet": "sideways"},
        "five times the noise, three times the drift": {"noisy": True},
        "four sensors": {"sensors": 4},
        "a board of 45 cm, six sensors": {"size": 450, "spread": 450},
        "a board of 45 cm, eight sensors": {"size": 450, "spread": 450, "sensors": 8},
    }.items():
        yield figure(what, [trial and trial.play(2 * FEW_STEPS) for trial in trials(count, **rig)])


def after(upset):
    """Play in which this happens before every fourth step."""

    def play(trial):
        tally = Tally()
        for _ in range(FEW_STEPS // 4):
            upset(trial)
            tally += trial.play(4)
        return tally

    return play


def first_steps(trial, zero=True):
    if not zero:
        trial.locator = Locator.from_json(trial.locator.json() | {"zero": None})
    tally = Tally()
    for section in trial.lot.sample(SECTIONS, 4):
        trial.begin(on=section)
        tally += trial.step(trial.next_section())
    return tally


def lifted_away(trial):
    """The step after a strong upset, and after the crystal was then taken off the board for three seconds."""
    tally = Tally()
    for section in trial.lot.sample(SECTIONS, 4):
        trial.tray.bring(LOUDSPEAKER, 100)
        trial.step(trial.next_section())
        trial.watch(trial.tray.take_away(trial.now) + 3)
        tally += trial.step(section)
    return tally


def kill_one(trial):
    trial.dead = {trial.lot.randrange(len(trial.tray.sensors))}


TRAPS = {
    "the first step, the crystal on a section at the start": first_steps,
    "the same with no stored zero": lambda trial: first_steps(trial, zero=False),
    "slid, never lifted": lambda trial: trial.play(FEW_STEPS, arc=0),
    "the tray turned by 90°": after(lambda trial: trial.tray.turn_tray(90)),
    "one sensor dead": after(kill_one),
    "the board 3 mm off": after(lambda trial: trial.tray.shift_board(3, 0)),
    "the board 10 mm off": after(lambda trial: trial.tray.shift_board(10, 0)),
    "a phone moved, 20 cm off": after(lambda trial: trial.tray.bring(PHONE, 200)),
    "a loudspeaker moved, 40 cm off": after(lambda trial: trial.tray.bring(LOUDSPEAKER, 400)),
    "a loudspeaker moved, 20 cm off": after(lambda trial: trial.tray.bring(LOUDSPEAKER, 200)),
    "one 10 cm off, then the crystal lifted away": lifted_away,
}


def held(trial):
    for section in trial.lot.sample(SECTIONS, 5):
        readings = trial.watch(trial.tray.hold(section, trial.lot.uniform(20, 50), trial.now) + 4)
        rests = [reading for reading in readings if isinstance(reading, CrystalRested)]
        yield "a verdict" if any(rest.colour for rest in rests) else "a question" if rests else "nothing"


def traps(share):
    boards = list(trials(scaled(FEW_BOARDS, share)))
    for what, play in TRAPS.items():
        yield figure(what, [trial and play(copy.deepcopy(trial)) for trial in boards])
    ends = Counter(end for trial in boards if trial for end in held(trial))
    yield Figure(
        "tray: verdicts on a crystal held 20 to 50 mm up",
        f"{ends['a verdict']} of {ends.total()}",
        f"questions: {ends['a question']}",
    )


def slips(share):
    """Walks with one slip among the first 16 entries."""
    ends = {"a colour named wrongly": Counter(), "a section taken twice": Counter()}
    for seed in range(FIRST, FIRST + scaled(2 * FEW_BOARDS, share)):
        trial = Trial(TrayField(seed, magnet=("rigid", "free")[seed % 2]), seed)
        walk, (entry, other) = trial.walk(), trial.lot.sample(range(len(SECTIONS)), 2)
        section, colour, field = walk[entry]
        wrong = trial.lot.choice([name for name in trial.tray.corners if name != colour])
        slipped = (section, wrong, field), (section, *trial.entry(walk[other][0])[1:])
        for counts, slip in zip(ends.values(), slipped, strict=True):
            try:
                locator = Locator.calibrate(trial.tray.sensors, [*walk[:entry], slip, *walk[entry + 1 :]])
                counts["doubted" if section in locator.doubts else "missed"] += 1
            except WalkError as error:
                counts["named" if entry in [misfit.entry for misfit in error.misfits] else "missed"] += 1
    for what, counts in ends.items():
        beside = f"doubted: {counts['doubted']}, missed: {counts['missed']}"
        yield Figure(f"tray: {what} in the walk is named", f"{counts['named']} of {counts.total()}", beside)


def cost(share):
    """Processor time, which other programs hardly change."""
    fits, looks = [], []
    for seed in range(FIRST, FIRST + scaled(5, share)):
        trial = Trial(TrayField(seed), seed)
        walk, began = trial.walk(), time.process_time()
        locator = Locator.calibrate(trial.tray.sensors, walk)
        fits.append(time.process_time() - began)
        for _, _, field in walk:
            began = time.process_time()
            locate(locator, field)
            looks.append(time.process_time() - began)
    yield Figure(
        "tray: a calibration, p50", ms(percentile(fits, 50)), f"one look: {ms(percentile(looks, 50))}"
    )


def figures_of(part, share):
    return list(part(share))


def accuracy(scratch, share):
    """The parts are shared between two processes, if there are two cores."""
    rigid, free = partial(plain, magnet="rigid", right=99), partial(plain, magnet="free", right=96)
    with ProcessPoolExecutor(min(2, len(os.sched_getaffinity(0))), get_context("fork")) as processes:
        for figures in processes.map(figures_of, (rigid, free, rigs, traps, slips, cost), repeat(share)):
            yield from figures
