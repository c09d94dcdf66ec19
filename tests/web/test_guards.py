import re
import socket
import time

import ifaddr
import pytest

from tests.support.rigged import Rigged, notice
from tests.support.served import Served, command

GAME = {"game": "kobolde", "players": ["North", "South"]}


def routes(app):
    """Every route, with something in each blank."""
    fillings = {"uid": "04A1B2C3", "piece": "kobolde/section", "step": "stop"}
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<(?:.*?:)?(\w+)>", lambda blank: fillings.get(blank[1], "1"), rule.rule)
        yield from ((method, path) for method in sorted(rule.methods - {"HEAD", "OPTIONS"}))


def cookie_of(answer):
    return {"Cookie": answer.headers["Set-Cookie"].partition(";")[0]}


def test_every_change_needs_the_key(bare):
    statuses = {
        route: bare.request(*route, {}, key=False).status for route in routes(bare.app) if route[0] != "GET"
    }
    assert {path for (_, path), status in statuses.items() if status != 401} == {"/api/login", "/api/join"}
    for path in ("/api/hint", "/api/backups", "/api/backups/1", "/api/doctor", "/api/history/1/analysis"):
        assert bare.request("GET", path, key=False).status == 401
    assert bare.state["seq"] == 0


def test_no_route_shows_the_key_to_a_watcher(bare):
    for method, path in routes(bare.app):
        answer = bare.request(method, path, key=False)
        assert bare.key not in answer.data.decode(errors="replace") + str(answer.headers)
    assert bare.request("GET", "/qr.svg", key=False).data == bare.request("GET", "/qr.svg?watch=1").data
    assert bare.request("GET", "/qr.svg", key=False).data != bare.request("GET", "/qr.svg").data


def test_wrong_keys_are_slowed_and_the_right_one_still_opens(bare):
    began = time.monotonic()
    assert [bare.request("POST", "/api/games", GAME, key=f"gü{n}").status for n in range(5)] == [401] * 5
    assert time.monotonic() - began > 1
    assert bare.request("POST", "/api/games", GAME).status == 201


def test_a_link_gives_the_cookie(bare):
    answer = bare.request("GET", f"/?key={bare.key}", key=False)
    assert (answer.status, answer.headers["Location"]) == (302, "/")
    assert {"HttpOnly", "SameSite=Strict"} <= set(answer.headers["Set-Cookie"].split("; "))
    assert bare.request("POST", "/api/games", GAME, False, cookie_of(answer)).status == 201
    assert "Set-Cookie" not in bare.request("GET", "/?key=wrong", key=False).headers


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:81"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_can_neither_act_nor_read(bare, headers):
    for method, path in (
        ("POST", "/api/games"),
        ("GET", "/api/state"),
        ("GET", "/qr.svg"),
        ("POST", "/api/join"),
    ):
        answer = bare.request(method, path, GAME, headers=headers)
        assert (answer.status, answer.headers.get("Access-Control-Allow-Origin")) == (403, None)
    assert bare.request("POST", "/api/games", GAME, headers={"Origin": "http://localhost"}).status == 201


def test_only_the_tables_own_names_are_admitted(bare):
    def status(host):
        return bare.request("GET", "/api/state", headers={"Host": host}).status

    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    own += ["[::1]:8080", "Boardside.local", socket.gethostname()]
    assert {status(host) for host in own} == {200}
    assert {
        status(host) for host in ("other.example", "boardside.local.other.example", "203.0.113.9", "[")
    } == {400}


def test_pages_have_a_strict_policy(bare):
    policy = bare.request("GET", "/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_a_phone_joins_by_a_long_press_only(rigged):
    asked = rigged.request("POST", "/api/join", key=False).json

    def poll(ticket=asked["ticket"]):
        return rigged.request("GET", f"/api/join/{ticket}", key=False)

    assert rigged.state["joining"] == asked["code"]
    assert rigged.request("POST", "/api/join", key=False).status == 422
    rigged.click("green", "red")
    assert (poll().json, "Set-Cookie" in poll().headers) == ({"status": "waiting"}, False)
    assert notice(rigged.hold("green", lambda state: not state["joining"])) == "joined"
    assert poll("another").json == {"status": "refused"}
    assert rigged.request("POST", "/api/games", GAME, False, cookie_of(poll())).status == 201


@pytest.mark.parametrize(("allow", "status"), [(True, "granted"), (False, "refused")])
def test_a_phone_with_the_key_answers_the_door(bare, allow, status):
    ticket = bare.request("POST", "/api/join", key=False).json["ticket"]
    bare.post("/api/join/answer", {"allow": allow})
    assert bare.get(f"/api/join/{ticket}") == {"status": status}


def test_the_key_is_kept_until_its_owner_replaces_it(tmp_path):
    with Rigged(tmp_path / "data", sensors=False, key=None) as table:
        old = table.key
        assert table.restart().key == old
        cookie = cookie_of(table.request("POST", "/api/key"))
        assert table.request("POST", "/api/games", GAME, old).status == 401
        assert table.restart().request("POST", "/api/games", GAME, False, cookie).status == 201


@pytest.mark.slow
def test_the_key_stays_out_of_logs(tmp_path):
    with Served(tmp_path / "data", "--name", "table.test", key=None) as table:
        assert table.request("GET", f"/?key={table.key}", headers={"Host": "table.test"}).status == 302
        for line in (
            f"GET /?key={table.key} oops HTTP/1.1",
            f"POST /?key={table.key} HTTP/1.1\r\nContent-Length: x",
        ):
            with socket.create_connection(("127.0.0.1", table.port)) as connection:
                connection.sendall(f"{line}\r\n\r\n".encode())
                assert b" 400 " in connection.recv(100)
        assert table.key in command("address", "--data", table.data).stdout
        new = command("key", "--new", "--data", table.data).stdout.strip()
        assert [table.request("POST", "/api/games", GAME, key).status for key in (table.key, new)] == [
            401,
            201,
        ]
    assert table.key not in table.output + table.log.read_text()
