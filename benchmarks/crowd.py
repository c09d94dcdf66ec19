"""Two hundred phones: how soon they hear, what they cost, and that they do not hold up the end.

An action is timed from its request to the last phone's event. The floor writes as many bytes to as many
sockets, with no HTTP, rules or sync. Memory is resident memory; "in all" adds what the reader's and the bots'
processes do not share. The bare app has one route on the same server, and no phones.
"""

import time
from contextlib import ExitStack
from functools import partial
from http.client import HTTPResponse
from itertools import count, islice

import psutil

from benchmarks import peers
from benchmarks.figures import Figure, compared, ms, scaled
from benchmarks.phones import BarePhone, connect, request, revision, until_all_have, watching
from benchmarks.taps import boardside, scrubbed
from tests.store import games
from tests.support.served import until

PHONES = 200
FLAT = 1.02
MEGABYTE = 1e6


def actions_of_games(table):
    """The turns of one game after another, each with its path laid. Those have the largest events."""
    for seed in count(1):
        path = games.shuffled_path(seed)
        table.new_game("tutankhamun", actions=path)
        yield from games.tutankhamun(seed).record.actions[len(path) :]


def timed_action(table, phones, action):
    """The seconds until all have it, and the size of the event."""
    seq = table.state["seq"]
    sent = request("POST", "/api/actions", {"seq": seq, "action": action})
    for phone in phones:
        phone.arrived()
    with connect(table.port) as line, HTTPResponse(line) as response:
        time.sleep(0.02)
        seconds = until_all_have(phones, revision(seq + 1), partial(line.sendall, sent))
        response.begin()
        return seconds, len(response.read())


def is_connected(table, phone):
    ours = psutil.Process(table.process.pid).net_connections()
    return any(connection.raddr == phone.line.getsockname() for connection in ours)


def fan_out(scratch, share):
    with ExitStack() as stack:
        _, table = stack.enter_context(boardside(scratch))
        phones, actions = stack.enter_context(watching(table.port, PHONES)), actions_of_games(table)
        _, port = stack.enter_context(peers.running(peers.fan_out, PHONES))
        asker, *listeners = stack.enter_context(watching(port, PHONES + 1))

        def measure(what, samples):
            own, floor = [], []
            for action in islice(actions, samples):
                seconds, size = timed_action(table, phones, action)
                own.append(seconds)
                time.sleep(0.02)
                floor.append(until_all_have(listeners, b"", partial(asker.line.sendall, b"%d" % size)))
            yield compared(what, own, "raw sockets", floor, 3)
            yield compared(what, own, "raw sockets", floor, rank=99)

        yield from measure(f"action → the last of {PHONES} phones", scaled(300, share))
        stalled, began = stack.enter_context(BarePhone(table.port, buffer_bytes=2048)), time.monotonic()
        was_connected = is_connected(table, stalled)
        yield from measure("the same, with a phone that stopped reading", scaled(200, share))
        while (held := is_connected(table, stalled)) and time.monotonic() < began + 60:
            time.sleep(0.2)
        after = "never" if held else f"{time.monotonic() - began:.0f} s"
        yield Figure("that phone is dropped after", after, target="dropped", holds=was_connected and not held)


def resident(process):
    """The megabytes of the process, and those with its children, which add only what they do not share."""
    parent = psutil.Process(process.pid)
    own = parent.memory_info().rss
    children = sum(child.memory_full_info().uss for child in parent.children(recursive=True))
    return own / MEGABYTE, (own + children) / MEGABYTE


def play_and_reconnect(table, phones, matches, rounds):
    """A round is a game, of which the last three actions are played one by one, and ten reconnections."""
    for number in range(rounds):
        record = matches[number % len(matches)].record.json()
        table.post("/api/games", record | {"actions": record["actions"][:-3]})
        seq = table.act(*record["actions"][-3:])["seq"]
        table.get("/api/history")
        for phone in phones:
            phone.wait_for(revision(seq))
        with watching(table.port, 10):
            pass


def memory(scratch, share):
    rounds, matches = (
        scaled(1000, share),
        [*map(games.tutankhamun, range(10)), *map(games.kobolde, range(10))],
    )
    with peers.running(peers.bare_flask) as (process, port), connect(port) as line:
        line.sendall(b"GET / HTTP/1.0\r\n\r\n")
        line.recv(1000)
        bare, _ = resident(process)
    with boardside(scratch) as (_, table), watching(table.port, PHONES) as phones, scrubbed(table) as load:
        table.request("GET", "/")
        play_and_reconnect(table, phones, matches, scaled(100, share))
        warm, _ = resident(table.process)
        play_and_reconnect(table, phones, matches, rounds)
        late, _ = resident(table.process)
        table.new_game("tutankhamun", actions=games.shuffled_path(1))
        table.get("/api/hint?ms=2000")
        load.aim(table.port)
        samples = [time.sleep(0.5) or resident(table.process) for _ in range(10)]
    own, in_all = map(max, zip(*samples, strict=True))
    for what, used, most in ("the server's process", own, 80), ("in all", in_all, 110):
        yield Figure(
            f"memory with {PHONES} phones and a bot, {what}",
            f"{used:.0f} MB",
            f"bare Flask: {bare:.0f} MB",
            used / bare,
            f"{most} MB at most",
            used <= most,
        )
    yield Figure(
        f"the server after {rounds:,} games and {rounds * 10:,} reconnections",
        f"{late:.1f} MB",
        f"before: {warm:.1f} MB",
        late / warm,
        f"flat: within {FLAT}×",
        late <= FLAT * warm,
    )


def is_thinking(table):
    children = psutil.Process(table.process.pid).children()
    return any("companion.bots.worker" in child.cmdline() and child.num_threads() > 1 for child in children)


def stop(scratch, share):
    times = []
    for _ in range(scaled(5, share)):
        with boardside(scratch) as (_, table), watching(table.port, PHONES), connect(table.port) as asker:
            table.new_game("tutankhamun", actions=games.shuffled_path(1))
            asker.sendall(request("GET", "/api/hint?ms=5000"))
            until(lambda: is_thinking(table))
            began = time.perf_counter()
            table.stop()
            times.append(time.perf_counter() - began)
    what = f"SIGTERM with {PHONES} streams and a bot thinking, the slowest of {len(times)}"
    yield Figure(what, ms(max(times)), target="within 2 s", holds=max(times) < 2)
