"""The reader, emulated with its wire time on a pseudo-terminal, under Boardside and under its peers.

A tap comes at a random moment of a whole Tutankhamun game, and is timed from the tag's arrival to the event
at a phone. Samples of Boardside and of its peer take turns, so that both meet the same machine. The floor has
its poll open, reads the frame, appends the UID to a file, syncs it and writes to one socket. Adafruit's loop
is `read_passive_target(timeout=0.5)`, and saves nothing. A p99 rests on two or three samples, so it varies.
"""

import random
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import count, islice

import psutil

from benchmarks import peers
from benchmarks.figures import Figure, compared, scaled
from benchmarks.load import PHONES, loading
from benchmarks.phones import BarePhone, revision, watching
from firmware.emulators import Bench
from tests.store import games
from tests.support.served import Served

LOOP = "Adafruit's loop"
SETTLE_SECONDS = 0.45
"""From one tap to a reader's next timed one, so that it listens again, and the taps are no sweep."""
BLOCK = 10
"""Taps, after which the load changes servers."""


@contextmanager
def boardside(scratch):
    with (
        Bench(wire_time=True) as bench,
        Served(scratch / "data", "--reader", f"uart:{bench.serial_port()}", "--pins", "mock") as table,
    ):
        table.wait(lambda state: state["parts"].get("reader", "unknown") is None)
        yield bench, table


@contextmanager
def peer(kind, *arguments):
    with (
        Bench(wire_time=True) as bench,
        peers.running(kind, bench.serial_port(), *arguments) as (process, port),
        BarePhone(port) as phone,
    ):
        yield bench, phone, process


def scrubbed(*tables):
    return loading([games.tutankhamun(seed) for seed in range(PHONES)], *tables)


def new_game(table, seed, count=None):
    """With a fresh tag on each of the first `count` tiles. Gives the tags in the order of the path."""
    path = games.shuffled_path(seed)[:count]
    tiles = {f"04{seed:08X}{place:04X}": lay["tile"] for place, lay in enumerate(path)}
    rows = "".join(f"{uid},tutankhamun/{tile}\n" for uid, tile in tiles.items())
    table.post("/api/tags.csv", f"uid,piece\n{rows}".encode())
    table.new_game("tutankhamun")
    return list(tiles)


def taps_of_games(table):
    """The tags to tap for one whole game after another. What is not a tile's tap is played by phone."""
    for seed in count(1):
        path = new_game(table, seed)
        yield from path
        for action in games.tutankhamun(seed).record.actions[len(path) :]:
            if action.get("to", len(path)) < len(path):
                yield path[action["to"] - 1]
            else:
                table.act(action)


def timed_tap(bench, phone, uid, mark):
    phone.arrived()
    began = time.perf_counter()
    bench.place(uid)
    phone.wait_for(mark)
    seconds = time.perf_counter() - began
    bench.remove(uid)
    return seconds


def latency(scratch, share):
    own, floor, loop, chance = [], [], [], random.Random(1)
    with ExitStack() as stack:
        bench, table = stack.enter_context(boardside(scratch))
        phone = stack.enter_context(BarePhone(table.port))
        floor_bench, floor_phone, _ = stack.enter_context(peer(peers.floor, scratch / "floor"))
        loop_bench, loop_phone, _ = stack.enter_context(peer(peers.adafruit))
        for uid in islice(taps_of_games(table), scaled(200, share)):
            mark = revision(table.state["seq"] + 1)
            # The same rest for both, since a disk that has idled syncs differently.
            rest = SETTLE_SECONDS / 3 + chance.uniform(0, 0.06)
            time.sleep(rest)
            own.append(timed_tap(bench, phone, uid, mark))
            time.sleep(rest)
            floor.append(timed_tap(floor_bench, floor_phone, uid, b""))
            floor_phone.line.sendall(b".")
            loop.append(timed_tap(loop_bench, loop_phone, uid, uid.encode()))
    what = "tag → saved → phone"
    yield compared(what, own, "the floor", floor, 1.15)
    yield compared(what, own, "the floor", floor, 1.5, rank=99)
    yield compared(what, own, LOOP, loop)
    yield compared(what, own, LOOP, loop, rank=99)


def under_load(scratch, share):
    """With the load on a twin, the cores are as busy, and only what a tap shares with the pages is gone."""
    chance = random.Random(1)
    with (
        boardside(scratch) as (bench, table),
        Served(scratch / "twin", "--reader", "none", "--pins", "none") as twin,
        BarePhone(table.port) as phone,
        scrubbed(table, twin) as load,
    ):
        taps, times = taps_of_games(table), {table.port: [], twin.port: []}
        for port in times:  # so that both have started their bots' process
            load.aim(port)
            time.sleep(1.5)
        for port in [*times] * scaled(60 // BLOCK, share):
            load.aim(port)
            for uid in islice(taps, BLOCK):
                mark = revision(table.state["seq"] + 1)
                time.sleep(SETTLE_SECONDS + chance.uniform(0, 0.05))
                times[port].append(timed_tap(bench, phone, uid, mark))
    what, beside = "the same while six phones scrub and a bot thinks", "that load on a twin"
    yield compared(what, times[table.port], beside, times[twin.port], 1.25)
    yield compared(what, times[table.port], beside, times[twin.port], rank=99)
    ours, theirs = map(load.rate, times)
    yield Figure(
        "steps of replays served in a second", f"{ours:.0f}", f"the twin: {theirs:.0f}", ours / theirs
    )


def missed(scratch, share):
    """A second reading of a tile that is laid would be refused aloud, so each refusal is a double.

    Ten tiles a game, since more at this pace would be a sweep, in which a double is passed over in silence.
    """
    total, own, loop, refusals, chance = scaled(500, share), Counter(), Counter(), set(), random.Random(1)
    with (
        boardside(scratch) as (bench, table),
        BarePhone(table.port) as phone,
        peer(peers.adafruit) as (loop_bench, loop_phone, _),
        scrubbed(table) as load,
    ):
        load.aim(table.port)
        for seed, done in enumerate(range(0, total, 10), 1):
            for uid in new_game(table, seed, min(10, total - done)):
                time.sleep(chance.uniform(0.05, 0.15))
                for reader in (bench, loop_bench):
                    reader.place(uid)
                time.sleep(0.1)
                for reader in (bench, loop_bench):
                    reader.remove(uid)
                refusals |= _refusals(phone)
            time.sleep(SETTLE_SECONDS)
            refusals |= _refusals(phone)
            own.update(action["tag"] for action in table.get("/api/record")["actions"])
            loop.update(loop_phone.decoded())
    lost, doubles = total - len(own), own.total() - len(own) + len(refusals)
    what = f"taps of 100 ms lost under that load, of {total}"
    yield Figure(what, str(lost), f"{LOOP}: {total - len(loop)}", None, "none", not lost)
    yield Figure(
        "taps counted twice", str(doubles), f"{LOOP}: {loop.total() - len(loop)}", None, "none", not doubles
    )


def _refusals(phone):
    return {state["notice"]["id"] for state in phone.decoded() if state["notice"]}


def cpu_seconds(process):
    parent = psutil.Process(process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (parent, *parent.children(recursive=True)))


def idle(scratch, share):
    seconds = scaled(20, share)
    with boardside(scratch) as (_, table), watching(table.port, 6), peer(peers.adafruit) as (*_, loop):
        table.new_game("kobolde")
        table.post("/api/workshop", {"task": "calibrate", "game": "kobolde"})  # keeps the pad watched
        time.sleep(2)
        before = [cpu_seconds(process) for process in (table.process, loop)]
        time.sleep(seconds)
        ours, theirs = (
            (cpu_seconds(process) - used) / seconds
            for process, used in zip((table.process, loop), before, strict=True)
        )
    ratio = ours / theirs if theirs else None
    yield Figure("CPU while idle", f"{ours:.2%}", f"{LOOP}: {theirs:.2%}", ratio, "under 2%", ours < 0.02)
