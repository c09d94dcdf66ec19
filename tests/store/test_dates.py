"""Dates on a computer with no battery and no internet: never backwards, and marked when in doubt."""

from datetime import datetime

import pytest

from companion.store.dates import Calendar, DateSource
from tests.store.helpers import Local, backup_file, run_sql
from tests.support.plays import lay, moves
from tests.web.test_people import bg_stats, results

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


def test_the_first_phone_corrects_the_dates_so_far(table, pi):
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


def test_synchronising_corrects_what_was_in_doubt(table, pi):
    open_page(table, TODAY + YEAR)
    open_page(table, TODAY)
    start(table)
    pi.now, pi.synchronised = TODAY + HOUR, True
    finish(table)
    assert dates(table) == (TODAY, TODAY + HOUR, True)


@pytest.mark.parametrize("rebooted", [False, True])
@pytest.mark.parametrize("error", [400 * 86400, -YEAR])
def test_a_wrong_tablet_rewrites_no_sure_date_however_often_it_reloads(table, pi, error, rebooted):
    open_page(table, TODAY)
    start(table)
    finish(table)
    if rebooted:
        reboot(table, pi)
    pi.now += HOUR
    for told in (pi.now, pi.now + error, pi.now + error, pi.now + error):
        open_page(table, told)
    assert dates(table) == (TODAY, TODAY, True)
    start(table)
    open_page(table, pi.now + error)
    assert dates(table) == (TODAY + HOUR, None, False)


def test_phones_that_agree_leave_the_date_sure(table, pi):
    open_page(table, TODAY)
    open_page(table, TODAY + 120)
    start(table)
    assert dates(table) == (TODAY, None, True)


def test_a_game_that_ends_after_a_restart_gets_its_end_from_the_next_phone(table, pi):
    open_page(table, TODAY)
    start(table)
    pi.now += HOUR
    reboot(table, pi)
    finish(table)
    assert dates(table) == (TODAY, TODAY, False)
    open_page(table, pi.now)
    assert dates(table) == (TODAY, TODAY + HOUR, True)


def test_a_tablet_that_is_behind_the_last_game_is_doubted_and_gives_way(table, pi):
    open_page(table, TODAY)
    start(table)
    reboot(table, pi)
    open_page(table, TODAY - YEAR)
    open_page(table, TODAY - YEAR)
    start(table)
    assert not dates(table)[2]
    open_page(table, TODAY)
    start(table)
    assert dates(table) == (TODAY, None, False)


def test_a_game_dated_in_the_future_does_not_drag_later_ones_along(table, pi):
    open_page(table, TODAY + YEAR)
    start(table)
    reboot(table, pi)
    open_page(table, TODAY)
    start(table)
    assert dates(table) == (TODAY, None, False)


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


def test_pauses_are_no_part_of_the_time_played(table, pi):
    def move_after(minutes, to):
        pi.now += 60 * minutes
        table.act(*moves(to))

    pi.synchronised = True
    table.new_game("tutankhamun", actions=lay("8a 8a 8b 8b 1a 8a 8b"), start_score=1)
    move_after(10, 1)
    table.new_game("kobolde")
    pi.now += HOUR // 2
    table.post("/api/history/1/resume")
    move_after(5, 2)
    move_after(3 * 7 * 24 * 60, 3)
    reboot(table, pi)
    move_after(50, 4)
    move_after(20, 5)
    assert (bg_stats(table, 1)["durationMin"], results(table)[0]["minutes"]) == (35, "35")
    table.stop()
    run_sql(table.data / "boardside.sqlite", "UPDATE games SET seconds = NULL")  # as the first release has it
    assert (table.start().get("/api/history/1")["minutes"], bg_stats(table, 1)["durationMin"]) == (None, 0)


def test_bg_stats_gets_the_end_of_a_play(table, pi):
    open_page(table, TODAY)
    start(table)
    pi.now += HOUR
    finish(table)
    sent = datetime.fromisoformat(bg_stats(table, 1)["playDate"] + "Z")
    assert sent.timestamp() == TODAY + HOUR


def test_a_doubtful_date_is_marked_in_each_export(table, pi):
    def marks():
        comment = bg_stats(table, 1, **{"Accept-Language": "de"}).get("comments")
        return results(table)[0]["date_sure"], comment, table.get("/api/history/1/record")["date_sure"]

    start(table)
    finish(table)
    assert marks() == ("0", "Das Datum dieser Partie ist nicht sicher.", False)
    open_page(table, pi.now)
    assert marks() == ("1", None, True)


def test_a_game_takes_its_dates_to_another_table_and_sets_no_clock_there(table, pi, tmp_path):
    open_page(table, TODAY)
    start(table)
    assert table.get("/api/history/1/record")["started"] == TODAY
    pi.now += HOUR
    finish(table)
    record = table.get("/api/history/1/record")
    pi.now += YEAR
    with Local(tmp_path / "other") as other:
        assert other.post("/api/history", record)["minutes"] == 60
        open_page(other, pi.now)
        assert (dates(other), other.get("/api/history/1/record")) == ((TODAY, TODAY + HOUR, True), record)
        other.post("/api/history", record | {"started": TODAY + 9 * YEAR, "ended": None})
        assert dates(other) == (TODAY + 9 * YEAR, TODAY + 9 * YEAR, False)
        reboot(other, pi)
        start(other)
        assert dates(other)[0] <= pi.now


def test_an_uploaded_backup_is_listed_by_its_own_date(table, pi):
    pi.synchronised = True
    file = backup_file(table)
    pi.now += YEAR
    table.post("/api/backups")
    pi.now += HOUR
    listed = [(each["kind"], each["made"]) for each in table.put("/api/backups", file)["backups"]]
    assert listed == [("manual", TODAY + YEAR), ("uploaded", TODAY), ("manual", TODAY)]
