import json
from urllib.parse import quote

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.fuzz import SEEDED, actions, anything, objects, options, records, values
from tests.support.plays import MODES, at_random, game
from tests.web.test_guards import routes

SEQ = st.just("now")
CHANGES = objects(
    ["to?"], type=st.sampled_from(["insert", "replace", "remove", "shift"]), at=st.integers(0, 90)
)
BODIES = {
    "/api/games": records,
    "/api/history": records,
    "/api/actions": objects([], seq=SEQ, action=actions),
    "/api/undo": objects(["whole?"], seq=SEQ),
    "/api/gestures": st.one_of([objects([name]) for name in ("press", "hold", "tap")]),
    "/api/corrections": objects(
        [],
        seq=SEQ,
        change=CHANGES | st.builds(lambda change, action: change | {"action": action}, CHANGES, actions),
    ),
    "/api/players/rename": objects(["from", "to"]),
    "/api/clock": objects(["now"]),
    "/api/workshop": objects(
        ["game?", "piece?"], task=st.sampled_from(["enrol", "replace", "calibrate", "check"])
    ),
    "/api/names/kobolde/section": objects(["name?", "icon?"]),
    "/api/tags/04A1B2C3": objects(["piece"]),
    "/api/boards/kobolde": options,
}
SLOW = ("/api/login", "/api/history/1/analysis")  # by design; they are tried once below


def test_no_request_is_a_server_error(bare):
    games = [at_random(game(name, mode=mode), 1).record.json() for name, mode in MODES]
    targets = [route for route in routes(bare.app) if route[1] not in SLOW] + [("PUT", "/api/boards/kobolde")]
    changing = [(method, path) for method, path in targets if method != "GET" and path in BODIES]

    @settings(SEEDED, max_examples=200)
    @given(st.data())
    def attempt(data):
        record = data.draw(st.sampled_from(games))
        bare.post("/api/games", record | {"actions": record["actions"][: data.draw(st.integers(0, 90))]})
        for method, path in data.draw(
            st.lists(st.sampled_from(targets) | st.sampled_from(changing), min_size=4, max_size=4)
        ):
            shaped = BODIES.get(path, anything)
            body = data.draw(st.one_of(shaped, shaped, shaped, anything, st.binary(max_size=40)))
            if isinstance(body, dict) and body.get("seq") == "now":
                body["seq"] = bare.state["seq"]
            if path not in BODIES and data.draw(st.booleans()):
                odd = quote(str(data.draw(values)), safe="", errors="replace")
                path = path.replace("/1", f"/{odd}") + f"?before={odd}&ms=1{odd[:1]}"
            answer = bare.request(
                method, path, body if isinstance(body, bytes) else json.dumps(body).encode()
            )
            assert answer.status < 500, (method, path, body)
            if answer.status >= 400:
                is_page = path.startswith("/history/") and b"<h1>No score sheet</h1>" in answer.data
                assert is_page or answer.json["error"]

    attempt()
    assert [bare.request("POST", SLOW[0], {"key": key}).status for key in ("\0é", "\ud800", 1)] == [
        401,
        400,
        400,
    ]
    assert bare.restart().state["seq"] > 200
