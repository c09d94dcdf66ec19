"""The names that the table answers to, directly and behind a proxy, and what it tells the others."""

import random
import socket

import pytest

from companion.cli import main
from companion.network.addresses import Addresses
from companion.web.app import create_app
from tests.support.rigged import Rigged
from tests.support.served import KEY
from tests.web.test_guards import GAME, routes

HTTPS = {"X-Forwarded-Proto": "https"}
REWRITTEN = "127.0.0.1:8080"
OWN = f"http://{REWRITTEN}"


@pytest.fixture(scope="module")
def rigged_once(tmp_path_factory):
    with Rigged(tmp_path_factory.mktemp("names"), sensors=False) as rigged:
        rigged.post("/api/games", GAME)
        yield rigged


@pytest.fixture(scope="module")
def named(rigged_once):
    """`named("a.example")` is a client of the table, as if it had been started with that --name."""
    made = {}

    def client(*names):
        if names not in made:
            made[names] = create_app(rigged_once.app.extensions["table"], names, "192.168.7.5")
        return made[names].test_client(use_cookies=False)

    return client


def login(client, host, origin, more=()):
    headers = {"Host": host, "Origin": origin, **dict(more)}
    return client.post("/api/login", OWN, json={"key": KEY}, headers=headers)


def test_every_name_that_a_home_network_gives_is_admitted_and_no_near_miss(rigged_once, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Games-Pi")
    client = create_app(rigged_once.app.extensions["table"]).test_client()
    ours = """games-pi games-pi.localdomain games-pi.family.lan games-pi.a.b.home.arpa games-pi.internal
        games-pi.fritz.box games-pi.speedport.ip games-pi-2.local GAMES-PI.LAN.:8080 boardside.iot.home
        boardside-13.local"""
    others = """games-pi.box games-pi.network games-pi.house games-pi.arpa games-pi.attlocal.net games-pi.plan
        games-pi.notfritz.box games-pi.fritzxbox games-pi.lan.example games-pi.example games-pi..lan lan
        other.lan x.games-pi.lan games-pix.lan games-pi-x.local games-pi-2 games-pi.lan@other.example
        other.example@games-pi.lan other.example/games-pi.lan games-pi.lan:x games-pi.lan,other.example
        games-pi.router games-pi.gateway games-pi.station games-pi.domain games-pi.private games-pi.dlink"""
    for hosts, status in (ours, 200), (others, 400):
        found = {host: client.get("/api/state", headers={"Host": host}).status_code for host in hosts.split()}
        assert found == dict.fromkeys(hosts.split(), status)


def test_another_name_gets_a_page_that_helps_and_gives_nothing_away(rigged_once):
    for method, path in routes(rigged_once.app):
        answer = rigged_once.request(method, f"{path}?key={KEY}", headers={"Host": "other.example:8080"})
        assert (answer.status, "Set-Cookie" in answer.headers) == (400, False)
        if path.startswith("/api/"):
            assert answer.json["code"] == "unknown_host"
            continue
        page = answer.data.decode()
        assert answer.headers["Content-Type"].startswith("text/html")
        assert "unsafe" not in answer.headers["Content-Security-Policy"]
        assert "--name other.example<" in page
        assert [secret for secret in (KEY, "North", "kobolde") if secret in page] == []


def test_that_page_is_in_the_phones_language(named):
    page = named().get("/", headers={"Host": "other.example", "Accept-Language": "de-AT"}).text
    assert '<html lang="de">' in page


def test_no_host_header_breaks_the_table_or_gets_into_the_page(named):
    chance, client = random.Random(0), named("https://table.example")
    parts = *"[]:0%.@/²", "::1", ":80", "localhost", "table.example", "<i>", "127.0.0.1", "[::1%", "]:1"
    for _ in range(100):
        host, forwarded = ("".join(chance.choices(parts, k=chance.randint(1, 4))) for _ in range(2))
        headers = {"HTTP_HOST": host, "HTTP_X_FORWARDED_HOST": forwarded}
        builder = {"environ_overrides": headers, "headers": chance.choice([{}, HTTPS])}
        assert client.get("/api/access", **builder).status_code in (200, 400), headers
        assert "<i>" not in client.get("/welcome", **builder).text


@pytest.mark.parametrize(
    ("given", "host"),
    [
        ("http://pi.example:8080", "pi.example:8080"),
        (" HTTP://Pi.Example.:8080/ ", "pi.example:8080"),
        ("pi.example:8080", "pi.example:8080"),
        ("my_pi.example", "my_pi.example:8080"),
        ("http://стол.рф:8080", "xn--k1afie.xn--p1ai:8080"),
        ("http://[2001:DB8:0::1]:8080/", "[2001:db8::1]:8080"),
        ("2001:db8::1", "[2001:db8::1]"),
    ],
)
def test_a_name_is_taken_however_it_is_written(named, given, host):
    assert login(named(given), host, f"http://{host}").status_code == 200
    assert login(named(), host, f"http://{host}").status_code == 400


def test_a_sharp_s_is_spelled_as_browsers_do():
    addresses = Addresses(["Straße.example"])
    assert (addresses.admits("xn--strae-oqa.example"), addresses.admits("strasse.example")) == (True, False)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("", "empty"),
        ("https://", "empty"),
        ("https://pi.example/table", "path"),
        ("https://pi.example/?key=hidden", "path"),
        ("*.example", "wildcard"),
        (".example", "wildcard"),
        ("https://north:hidden@pi.example", "password"),
        ("ftp://pi.example", "http://"),
        ("pi.example:99999", "port"),
        ("pi.example,other.example", "host name"),
        ("pi\nexample", "host name"),
        ("[::1", "host name"),
    ],
)
def test_a_name_that_cannot_work_is_refused_in_one_line(tmp_path, capsys, given, cause):
    assert main(["serve", "--data", str(tmp_path), "--host", "127.0.0.1", "--name", given]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert (cause in line, "hidden" in line, list(tmp_path.iterdir())) == (True, False, [])


def test_names_can_come_from_the_environment(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("BOARDSIDE_NAMES", "pi.example *.example")
    assert main(["serve", "--data", str(tmp_path), "--host", "127.0.0.1"]) == 1
    assert '"*.example"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("names", "host", "headers", "origin"),
    [
        ("table.example", "table.example", HTTPS, "https://table.example"),
        ("table.example", "table.example:443", HTTPS, "https://table.example"),
        ("table.example", "table.example:8443", HTTPS, "https://table.example:8443"),
        ("table.example", REWRITTEN, {"X-Forwarded-Proto": "HTTPS, http"}, "https://table.example"),
        ("table.example:8443", "table.example", HTTPS, "https://table.example:8443"),
        ("a.example table.example", REWRITTEN, HTTPS, "https://table.example"),
        (
            "table.example",
            REWRITTEN,
            HTTPS | {"X-Forwarded-Host": "table.example:1"},
            "https://table.example:1",
        ),
        ("table.example", "table.example:8080", HTTPS, "https://table.example"),
        ("table.example:8080", "table.example", HTTPS, "https://table.example"),
        ("http://table.example:8080", "table.example", HTTPS, "https://table.example"),
        ("http://table.example:8080", REWRITTEN, HTTPS, "https://table.example"),
        ("table.example", "table.example:8080", HTTPS, "https://table.example:8080"),
        ("https://table.example", "table.example", HTTPS, "https://table.example"),
        ("https://table.example", "table.example:8080", HTTPS, "https://table.example"),
        ("https://table.example", REWRITTEN, {}, "https://table.example"),
    ],
)
def test_a_phone_plays_through_a_proxy(named, names, host, headers, origin):
    client = named(*names.split())
    answer = login(client, host, origin, headers)
    assert answer.json["link"] == f"{origin}/?key={KEY}"
    cookie, *flags = answer.headers["Set-Cookie"].split("; ")
    assert {"Secure", "HttpOnly", "SameSite=Strict"} <= set(flags)
    again = client.get("/api/access", OWN, headers={"Host": host, "Cookie": cookie, **headers})
    assert again.json["has_key"]


@pytest.mark.parametrize(
    ("names", "host", "headers", "origin"),
    [
        ("", "localhost", HTTPS, "https://localhost"),
        ("", REWRITTEN, HTTPS | {"X-Forwarded-Host": "other.example"}, "https://other.example"),
        ("table.example", REWRITTEN, HTTPS | {"X-Forwarded-Host": "other.example"}, "https://other.example"),
        ("table.example", REWRITTEN, {"X-Forwarded-Host": "other.example"}, "http://other.example"),
        ("table.example", REWRITTEN, {}, "http://table.example"),
        ("table.example", "table.example", {}, "https://table.example"),
        ("table.example", "table.example", HTTPS, "http://table.example"),
        ("table.example", "table.example", HTTPS, "https://table.example:8443"),
        ("table.example", "table.example:8443", HTTPS, "https://table.example"),
        ("table.example", "table.example", HTTPS, "https://x.table.example"),
        ("table.example", "table.example", HTTPS, "https://table.example.other.example"),
        ("table.example", "table.example", HTTPS, "null"),
        ("table.example", "table.example", HTTPS | {"Sec-Fetch-Site": "same-site"}, "https://table.example"),
        ("table.example", REWRITTEN, HTTPS | {"Sec-Fetch-Site": "same-origin"}, OWN),
        ("table.example:8443", "table.example", HTTPS, "https://table.example"),
        ("a.example table.example", "table.example", HTTPS, "https://a.example"),
        ("https://table.example", REWRITTEN, {}, "http://table.example"),
        ("https://table.example:8443", "table.example:8080", HTTPS, "https://table.example"),
        ("http://pi.example:8080", "pi.example", HTTPS, "http://pi.example"),
        ("http://pi.example:8080", "pi.example", {}, "https://pi.example"),
        ("http://pi.example:8080", "pi.example:8080", {}, "http://pi.example:8081"),
    ],
)
def test_a_proxys_headers_let_no_other_site_in(named, names, host, headers, origin):
    assert login(named(*names.split()), host, origin, headers).json["code"] == "other_site"


def test_a_forwarded_name_does_not_excuse_a_foreign_host(named):
    headers = HTTPS | {"Host": "other.example", "X-Forwarded-Host": "table.example"}
    assert named("table.example").get("/api/state", headers=headers).status_code == 400


def test_plain_http_works_beside_the_proxy(named):
    client = named("https://table.example", "192.168.7.5")
    plain = login(client, "192.168.7.5:8080", "http://192.168.7.5:8080")
    secure = login(client, "table.example", "https://table.example", HTTPS)
    assert plain.json["address"] == "http://192.168.7.5:8080/"
    assert "Secure" not in plain.headers["Set-Cookie"]
    plain_name, secure_name = (answer.headers["Set-Cookie"].partition("=")[0] for answer in (plain, secure))
    assert plain_name != secure_name
    for old, new in (plain_name, secure_name), (secure_name, plain_name):
        cookies = {"Cookie": f"{old}=replaced; {new}={KEY}"}
        assert client.get("/api/access", OWN, headers=cookies).json["has_key"]


def test_only_a_url_goes_into_the_code_that_the_command_shows(named):
    def address(name):
        return named(name).get("/api/access", headers={"Host": REWRITTEN}).json["address"]

    assert address("https://table.example") == "https://table.example/"
    assert address("table.example") == "http://192.168.7.5:8080/"


def test_redirects_and_events_pass_a_proxy(named):
    client, headers = named("table.example"), HTTPS | {"Host": "table.example"}
    assert client.get(f"/tv?key={KEY}", headers=headers).location == "/tv"
    assert client.get("/api/events", headers=headers).headers["X-Accel-Buffering"] == "no"
