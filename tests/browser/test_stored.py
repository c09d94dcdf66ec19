"""The pages for a store in trouble: a game that is not installed, a doubtful date, and deleting a backup."""

from playwright.sync_api import expect

from tests.browser.phones import audit
from tests.browser.touch import shown
from tests.store.helpers import DATABASE, backups, run_sql
from tests.support.plays import lay, moves


def test_a_game_that_is_not_installed_is_listed_saved_and_deleted(table, phone):
    table.new_game("tutankhamun", actions=lay("1a 8a") + moves(1), start_score=1)
    table.new_game("kobolde", mode="quick")
    table.stop()
    renamed = (
        f"UPDATE {name} SET game = 'pebbles' WHERE game = 'tutankhamun';" for name in ("games", "seats")
    )
    run_sql(
        table.data / DATABASE, "".join(renamed) + "UPDATE games SET date_sure = 0, title = NULL WHERE id = 1"
    )
    table.start()
    page = phone("/#/history/players")
    expect(page.get_by_role("heading", name="pebbles")).to_have_count(2)
    page.goto(f"{phone.origin}/#/history")
    entry = page.get_by_role("link", name="pebbles")
    expect(entry).to_contain_text("(date not certain) Unavailable")
    entry.tap()
    expect(page.get_by_text("The game pebbles is not installed.")).to_be_visible()
    expect(page.get_by_role("link", name="Replay")).to_have_count(0)
    audit(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the record").tap()
    assert '"game": "pebbles"' in download.value.path().read_text()
    page.get_by_role("button", name="Delete this game").tap()
    page.get_by_role("dialog").get_by_role("button", name="Delete").tap()
    expect(page.locator(".past-game")).to_have_count(1)


def test_a_backup_is_deleted_once_that_is_confirmed(table, phone):
    older, _ = (table.post("/api/backups")["name"] for _ in range(2))
    table.post(f"/api/backups/{older}/restore")
    page = phone("/#/workshop/backups")
    made = page.get_by_role("listitem").filter(has_text="Made by hand")
    expect(made).to_have_count(2)
    for answer, left in ("Cancel", 2), ("Delete", 1):
        made.first.get_by_role("button", name="Delete").tap()
        page.get_by_role("dialog").get_by_role("button", name=answer).tap()
        expect(made).to_have_count(left)
        assert len(backups(table, "manual")) == left


def test_an_open_phone_tells_a_restarted_table_the_date(table, phone):
    shown(page := phone(), table.new_game("kobolde", mode="quick"))
    table.stop(kill=True)
    expect(page.get_by_role("alert")).to_contain_text("Not live")
    with page.expect_response("**/api/clock") as told:
        table.start()
    assert told.value.status == 200
    phone.problems[:] = [problem for problem in phone.problems if "net::ERR" not in problem]
