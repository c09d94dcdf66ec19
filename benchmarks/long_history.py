"""A store of 10,000 games beside one of 10."""

import time
from itertools import cycle, islice

from benchmarks.crowd import actions_of_games
from benchmarks.figures import compared, scaled
from companion.engine.record import Dates
from companion.store import rows
from companion.store.folder import Folder
from companion.store.store import open_store
from tests.store import games
from tests.support.served import Served


def filled(path, count):
    matches = [play(seed) for seed in range(5) for play in (games.kobolde, games.tutankhamun)]
    with open_store(Folder(path)) as store:
        with store.database.writing() as db:
            for number, match in enumerate(islice(cycle(matches), count - 1), 1):
                saved = rows.Saved(number, match, Dates(now := int(time.time()), now, minutes=0))
                rows.insert(db, saved)
                rows.write_result(db, saved)
        store.games.start(matches[-1])
    return Served(path)


def timed(step, *arguments):
    began = time.perf_counter()
    step(*arguments)
    return time.perf_counter() - began


def first_page(table):
    assert table.start().request("GET", "/").status == 200
    table.get("/api/state")


def history_page(table):
    table.get("/api/history")
    table.get("/api/titles")
    table.get("/api/players")


def start(table):
    seconds = timed(first_page, table)
    table.stop()
    return seconds


def compare(scratch, share):
    count = scaled(10_000, share)
    tables = filled(scratch / "long", count), filled(scratch / "short", 10)

    def figure(what, measure, samples):
        long, short = zip(*([measure(table) for table in tables] for _ in range(samples)), strict=True)
        return compared(f"{what} with {count:,} games", long, "10 games", short, 1.5)

    yield figure("start → first page", start, scaled(7, share))
    with tables[0], tables[1]:
        yield figure("the history page", lambda table: timed(history_page, table), scaled(300, share))
        turns = {table: actions_of_games(table) for table in tables}

        def action(table):
            return timed(
                table.post, "/api/actions", {"action": next(turns[table]), "seq": table.state["seq"]}
            )

        yield figure("an action", action, scaled(300, share))
