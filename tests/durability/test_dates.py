"""Dates on a computer with no battery and no internet: never backwards, and marked when in doubt."""

import pytest

from companion.store import DateSource
from companion.store.dates import Calendar
from tests.plays import lay, moves

TODAY, HOUR, YEAR = 1_800_000_000, 3600, 365 * 86400


class Computer:
    """Its own clock is three years behind until it is synchronised, and goes back there at each boot."""

    def __init__(self):
        self.now, self.synchronised = TODAY, False
        self.boot()

    def boot(self):
        self._booted = self.now

    def uptime(self):
        return self.now - self._booted

    def time(self):
        return self.now if self.synchronised else TODAY - 3 * YEAR + self.uptime()


@pytest.fixture(autouse=True)
def pi(monkeypatch):
    computer = Computer()
    source = DateSource(computer.time, computer.uptime, lambda: computer.synchronised)
    monkeypatch.setattr("companion.store.store.Calendar", lambda _: Calendar(source))
    return computer


def start(table):
    table.new_game("tutankhamun", actions=lay("1a 8a"), start_score=1)


def finish(table):
    assert table.act(*moves(1))["over"]


def open_page(table, now):
    return table.post("/api/clock", {"now": now})


def reboot(table, pi):
    table.stop()
    pi.boot()
    table.start()


def dates(table):
    """Of the newest game."""
    game = table.get("/api/history")["games"][0]
    return game["started"], game["ended"], game["date_sure"]


def test_the_first_phone_mends_the_dates_so_far(table, pi):
    start(table)
    pi.now += HOUR
    finish(table)
    assert dates(table) == (TODAY - 3 * YEAR, TODAY - 3 * YEAR + HOUR, False)
    seq = table.state["seq"]
    assert open_page(table, pi.now + 0.25)["seq"] == seq
    assert dates(table) == (TODAY, TODAY + HOUR, True)


def test_a_synchronised_clock_counts_more_than_any_phone(table, pi):
    pi.synchronised = True
    open_page(table, TODAY + YEAR)
    start(table)
    assert dates(table) == (TODAY, None, True)


def test_synchronising_mends_what_a_phone_got_wrong(table, pi):
    open_page(table, TODAY + YEAR)
    start(table)
    pi.now, pi.synchronised = TODAY + HOUR, True
    finish(table)
    assert dates(table) == (TODAY, TODAY + HOUR, True)


@pytest.mark.parametrize("rebooted", [False, True])
def test_a_tablet_that_is_a_year_behind(table, pi, rebooted):
    open_page(table, TODAY)
    start(table)
    if rebooted:
        reboot(table, pi)
    pi.now += HOUR
    open_page(table, pi.now - YEAR)
    finish(table)
    assert dates(table) == (TODAY, TODAY + HOUR, False)
    open_page(table, pi.now)
    assert dates(table) == (TODAY, TODAY + HOUR, True)


def test_a_tablet_that_is_behind_comes_first(table, pi):
    open_page(table, TODAY - YEAR)
    start(table)
    pi.now += HOUR
    open_page(table, pi.now)
    finish(table)
    assert dates(table) == (TODAY - YEAR, TODAY + HOUR, False)
    open_page(table, pi.now)
    assert dates(table) == (TODAY, TODAY + HOUR, True)


def test_with_no_phone_the_dates_go_on_from_the_last_game(table, pi):
    pi.now += HOUR
    start(table)
    first, _, _ = dates(table)
    reboot(table, pi)
    pi.now += 60
    start(table)
    assert dates(table) == (first + 60, None, False)


def test_a_game_that_began_in_the_future_does_not_end_before_it(table, pi):
    open_page(table, TODAY + YEAR)
    start(table)
    pi.synchronised = True
    reboot(table, pi)
    finish(table)
    assert dates(table) == (TODAY + YEAR, TODAY + YEAR, False)
