"""One reading when a tag comes, and one when it leaves."""

import subprocess
import sys

import pytest

from firmware.pad.part import WatchPad
from firmware.reader import frames
from firmware.reader.presence import Presence
from firmware.readings import TagCame, TagLeft
from tests.firmware.harness import A, B, C

STEPPED = True


@pytest.mark.parametrize("impatient", [False, True], ids=["holds the poll", "says no at once"])
def test_a_resting_tag_gives_one_reading_and_one_more_when_it_leaves(start, bench, connection, impatient):
    bench.reader.impatient = impatient
    run = start(connection)
    bench.place(A)
    run.until(lambda: bench.reader.sightings[A] > 20)
    assert run.tags == [TagCame(A)]
    bench.remove(A)
    assert bench.tap(A)
    assert run.tags == [TagCame(A), TagLeft(A)] * 2


@pytest.mark.parametrize("uid", ["1a:2b:3c:4d", "04 11 22 33 44 55 66", "0411223344556677889a"])
def test_uids_of_every_length_come_as_upper_case_hex(run, uid):
    run.bench.tap(uid)
    assert run.came == [uid.replace(":", "").replace(" ", "").upper()]


def test_tags_that_follow_each_other_at_once_each_count_once(start, bench, connection):
    run = start(connection)
    dealt = [f"04{number:012X}" for number in range(69)]
    uids = [*dealt, dealt[0], dealt[-1], dealt[0], dealt[0]]
    assert all(bench.tap(uid, hurry=True) for uid in uids)
    run.until(lambda: len(run.of(TagLeft)) == len(uids))
    assert run.came == uids


def test_a_chip_that_says_no_at_once_is_not_polled_flat_out(start, bench):
    bench.reader.impatient = True
    began = bench.clock.now()
    start().polls_pass(50)
    assert bench.reader.commands[frames.LIST_TARGETS] / (bench.clock.now() - began) < 100


def test_only_the_commands_that_every_clone_knows_are_used(run):
    run.rig.send(WatchPad(True))
    run.bench.tap(A, 0)
    assert set(run.bench.reader.commands) == {0x02, 0x14, 0x32, 0x4A}


def test_the_terminal_outlives_a_killed_program(bench, real_time):
    program = """
import sys, time
from firmware.rig import Rig
from wiring.plan import make_plan
show = lambda reading: print(reading, getattr(reading, "away", ""), flush=True)
with Rig(make_plan(), show, reader=sys.argv[1], pins="none"):
    time.sleep(60)
"""
    for uid in (A, B):
        command = [sys.executable, "-c", program, f"uart:{bench.serial_port()}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            bench.tap(uid)
            process.kill()
            assert [line.strip() for line in process.stdout if "Tag" in line] == [
                f"{TagCame(uid)} inf",
                repr(TagLeft(uid)),
            ]


def told(looks):
    """What Presence makes of one look a character: a tag's letter, or a dot for none.

    As the reader's loop does, it calls the field empty after a longer silence if tags lay together.
    """
    presence, uids, readings, silent = Presence(), {"A": A, "B": B, "C": C}, [], 0
    for number, look in enumerate(looks):
        silent = silent + 1 if look == "." else 0
        if not silent:
            readings += presence.saw(uids[look], number * 0.025, (number + 1) * 0.025)
        elif silent >= (16 if presence.shared else 4):
            readings += presence.clear()
    return " ".join(("+" if isinstance(each, TagCame) else "-") + each.uid[2] for each in readings)


@pytest.mark.parametrize(
    ("looks", "readings"),
    [
        ("AAAA....", "+A -A"),
        ("A.A..A...A", "+A"),
        ("A....A", "+A -A +A"),
        ("ABA.B" * 20, "+A +B"),
        ("ABAB......A.....B", "+A +B"),
        ("ABAB" + "." * 16, "+A +B -A -B"),
        ("A" + "B" * 200 + "A", "+A +B"),
        ("AB" + "A" * 50 + "B", "+A +B -B +B"),
        ("ABCA", "+A +B -A +C -B +A"),
        ("A..B..A", "+A +B"),
        ("A..B....A", "+A +B -A -B +A"),
    ],
)
def test_flicker_and_hiding_are_not_leaving(looks, readings):
    assert told(looks) == readings
