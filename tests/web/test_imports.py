"""Records that come in: a second time, with odd dates, or as the wrong kind of file."""

import json
from concurrent.futures import ThreadPoolExecutor

from companion.catalogues import SHELL, for_browser
from tests.store.helpers import backup_file
from tests.support.plays import board, draws
from tests.web.test_history import WON, totals, won

UNDATED = {
    "game": "tutankhamun",
    "players": ["North", "South"],
    "options": {"start_score": 1},
    "actions": WON,
}
DATED = UNDATED | {"started": 1_700_000_000, "ended": 1_700_003_000, "minutes": 42}


def imported(table, record, query=""):
    summary = table.post("/api/history" + query, record)
    return summary["id"], summary.get("same_as")


def test_a_game_that_is_imported_again_counts_once(bare):
    with ThreadPoolExecutor() as pool:
        assert {game_id for game_id, _ in pool.map(imported, [bare] * 3, [DATED] * 3)} == {1}
    won(bare)
    assert imported(bare, bare.get("/api/history/2/record")) == (2, 2)
    assert totals(bare)["North"] == (2, 2)
    assert imported(bare, DATED, "?again=1") == (3, 1)


def test_a_likely_twin_is_named_and_another_game_is_not(bare):
    imported(bare, DATED)
    assert imported(bare, UNDATED, "?again=0") == (1, 1)
    assert imported(bare, DATED | {"players": ["Up", "South"]}, "?again=0") == (1, 1)
    assert imported(bare, DATED | {"started": 1_600_000_000}, "?again=0") == (2, None)
    assert imported(bare, DATED | {"actions": [*WON[:-1], {"type": "move", "to": 2}]}) == (3, None)
    assert imported(bare, UNDATED) == (4, 2)
    assert not bare.get("/api/history/4")["date_sure"]
    secret = {"game": "kobolde", "players": ["North", "South"], "actions": [*board(), *draws(3, 4)]}
    assert [imported(bare, secret) for _ in range(2)] == [(5, None), (6, None)]


def test_dates_that_make_no_sense_are_refused(bare):
    odd = (
        {"started": "today"},
        {"started": 1_700_000_000_000},
        {"ended": 5},
        {"started": None},
        {"minutes": -1},
    )
    assert [bare.request("POST", "/api/history", DATED | each).json["code"] for each in odd] == [
        "not_integer",
        "out_of_range",
        "ends_too_soon",
        "missing_field",
        "out_of_range",
    ]
    assert bare.get("/api/history")["games"] == []


def test_a_wrong_file_is_refused_for_what_it_is(bare):
    won(bare)
    bare.stickers("kobolde", "section")
    backup = backup_file(bare)
    places = {
        "is_record": "POST /api/history",
        "is_tags": "POST /api/tags.csv",
        "is_backup": "PUT /api/backups",
    }
    files = {
        "is_record": json.dumps(DATED, indent=1).encode("utf-16"),
        "is_tags": bare.request("GET", "/api/tags.csv").data,
        "is_backup": backup,
        "is_results": bare.request("GET", "/api/results.csv").data,
        "is_packed": b"PK\x03\x04\x14\x00\xff",
        "is_picture": b"\xff\xd8\xff\xe0",
        "is_empty": b"",
    }
    for kind, data in files.items():
        for place in (place for wanted, place in places.items() if wanted != kind):
            answer = bare.request(*place.split(), data)
            assert (answer.status, answer.json["params"]["cause"]["code"]) == (400, kind), place
    for data, cause in (b"Dear all", "backup_foreign"), (backup[:-5000], "backup_damaged"):
        refusal = bare.request("PUT", "/api/backups", data).json
        assert (refusal["params"]["cause"]["code"], "database" in refusal["error"]) == (cause, False)


def test_translations_leave_out_what_only_the_system_words():
    for language in "de", "ru":
        codes = for_browser(SHELL, language)["codes"]
        assert {"not_json", "not_csv", "damaged", "disk_failed", "http_error"} <= codes.keys()
        assert [code for code, text in codes.items() if "{detail}" in str(text)] == []
