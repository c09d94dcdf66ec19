"""IPv4, IPv6 and the hotspot: where the table listens, which address it gives, and how it answers probes."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from ipaddress import ip_interface

import ifaddr
import pytest

from companion.network import sockets
from companion.network.addresses import Addresses
from companion.web.app import create_app
from tests.support.served import COMMAND, KEY, Served, command

LOOPBACK = "lo 127.0.0.1/8, lo ::1/128"
HOTSPOT = "wlan0 192.0.2.1/32, eth0 192.168.7.5/24, wlan0 10.42.0.1/24"
PROBES = {
    "connectivitycheck.gstatic.com/generate_204": (204, ""),
    "www.google.com/gen_204": (204, ""),
    "connect.rom.miui.com/generate_204": (204, ""),
    "captive.apple.com/hotspot-detect.html": (200, "<BODY>Success</BODY>"),
    "www.msftconnecttest.com/connecttest.txt": (200, "Microsoft Connect Test"),
    "detectportal.firefox.com/success.txt": (200, "success"),
}


@pytest.fixture
def interfaces(monkeypatch):
    def plug_in(text):
        adapters = []
        for name, own in (entry.split() for entry in f"{LOOPBACK}, {text}".strip(", ").split(",")):
            address, _, length = own.partition("/")
            ip = ifaddr.IP((address, 0, 0) if ip_interface(own).version == 6 else address, int(length), name)
            adapters.append(ifaddr.Adapter(name, name, [ip]))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return plug_in


@pytest.mark.parametrize(
    ("has", "bound", "asked", "given"),
    [
        ("eth0 fd07::5/64, eth0 192.168.7.5/24", "::", "127.0.0.1", "192.168.7.5"),
        ("eth0 fd07::5/64, eth0 192.168.7.5/24", "::", "[::1]", "[fd07::5]"),
        ("eth0 fe80::5/64, eth0 192.168.7.5/24", "::", "[::1]", "192.168.7.5"),
        ("eth0 fe80::5/64, eth0 2a00::5/64, docker0 172.17.0.1/16", "::", "boardside.local", "[2a00::5]"),
        ("eth0 169.254.1.1/16, eth0 2a00::5/64, eth0 fd07::5/64", "::", "127.0.0.1", "[fd07::5]"),
        ("eth0 fe80::5/64, eth0 fd07::5/64", "::", "[fe80::5%25eth0]", "[fd07::5]"),
        ("eth0 192.168.7.5/24", "::", "[::ffff:192.168.7.5]", "192.168.7.5"),
        ("eth0 fd07::5/64", "0.0.0.0", "127.0.0.1", "127.0.0.1"),
        ("eth0 192.168.7.5/24", "::", "0.0.0.0", "192.168.7.5"),
        (HOTSPOT, "::", "127.0.0.1", "192.168.7.5"),
    ],
)
def test_the_code_holds_an_address_that_phones_can_open(interfaces, has, bound, asked, given):
    interfaces(has)
    addresses = Addresses([], bound)
    assert addresses.admits(asked.strip("[]"))
    assert addresses.for_phones(f"http://{asked}:8080/") == f"http://{given}:8080/"


def test_a_machine_without_ipv6_serves_ipv4(monkeypatch):
    class OnlyIPv4(socket.socket):
        def bind(self, address):
            if self.family == socket.AF_INET6:
                raise OSError(97, "Address family not supported by protocol")
            super().bind(address)

    monkeypatch.setattr(socket, "socket", OnlyIPv4)
    with sockets.listen(None, 0) as listener:
        assert listener.getsockname()[0] == "0.0.0.0"


def test_a_machine_that_cannot_serve_both_on_one_socket_serves_ipv4(monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    with sockets.listen(None, 0) as listener:
        assert listener.getsockname()[0] == "0.0.0.0"


def test_a_phone_on_the_hotspot_is_led_to_the_table_and_then_stays(bare, interfaces):
    interfaces(HOTSPOT)
    client = create_app(bare.app.extensions["table"]).test_client()

    def get(phone, address):
        return client.get(f"http://{address}", environ_base={"REMOTE_ADDR": f"::ffff:10.42.0.{phone}"})

    assert 'href="/welcome?stay"' in get(7, "10.42.0.1/welcome").text
    assert {get(7, probe).location for probe in PROBES} == {"http://10.42.0.1/welcome"}
    assert 'href="http://10.42.0.1/"' in get(7, "10.42.0.1/welcome?stay").text
    assert get(8, "10.42.0.1/api/access").json["address"] == "http://10.42.0.1/"
    for probe, (status, words) in PROBES.items():
        assert [get(phone, probe).status_code for phone in (7, 8, 9)] == [status, status, 302]
        assert words in get(7, probe).text
    assert get(7, "www.msftconnecttest.com/redirect").location == "http://10.42.0.1/welcome"
    assert get(7, f"connectivitycheck.gstatic.com/?key={KEY}").headers.get("Set-Cookie") is None
    near_misses = "captive.apple.com/api/state", "www.google.com/", "other.example/generate_204"
    assert {get(7, address).status_code for address in near_misses} == {400}


def ask(port, path, headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.headers, response.read()


@pytest.mark.slow
def test_a_socket_from_systemd_is_a_second_port_with_the_same_cookie(tmp_path):
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        systemd = (
            f"import os, socket, sys; door = socket.create_server(('127.0.0.1', {port}));"
            "os.set_inheritable(os.dup2(door.fileno(), 3), True);"
            "os.environ.update(LISTEN_FDS='1', LISTEN_PID=str(os.getpid()));"
            "os.execv(sys.argv[1], sys.argv[1:])"
        )
        flags = "--name", "https://table.example"
        with Served(tmp_path / "data", *flags, before=(sys.executable, "-c", systemd)) as table:
            probed = ask(port, "/generate_204", {"Host": "connectivitycheck.gstatic.com"})[0]
            assert probed["Location"] == f"http://127.0.0.1:{port}/welcome"
            cookie = ask(port, f"/?key={KEY}", {})[0]["Set-Cookie"].partition(";")[0]
            assert json.loads(ask(table.port, "/api/access", {"Cookie": cookie})[1])["has_key"]
            table.port = port
            with table.events() as states:
                assert next(states)["seq"] == 0
            assert "https://table.example/?key=" in command("address", "--data", table.data).stdout


# The table, a router that is also a phone on its network, and a stranger beyond that router.
NETWORK = """
set -e
mount -t tmpfs none /run
ip link set lo up; ip netns add router; ip netns add far
ip link add home type veth peer name home netns router
ip -n router link add out type veth peer name out netns far
up() { ip $1 addr add $3 dev $2 nodad; ip $1 addr add $4 dev $2; ip $1 link set $2 up; }
up "" home 2001:db8:1::5/64 10.1.0.5/24
up "-n router" home 2001:db8:1::1/64 10.1.0.1/24
up "-n router" out 2001:db8:2::1/64 10.2.0.1/24
up "-n far" out 2001:db8:2::9/64 10.2.0.9/24
ip netns exec router sh -c 'cd /proc/sys/net; echo 1 > ipv6/conf/all/forwarding; echo 1 > ipv4/ip_forward'
ip route add default via 2001:db8:1::1; ip route add default via 10.1.0.1
ip -n far route add default via 2001:db8:2::1; ip -n far route add default via 10.2.0.1
exec "$@"
"""
VISIT = """
import http.client, re
for host in "10.1.0.5", "2001:db8:1::5":
    connection = http.client.HTTPConnection(host, 8080, timeout=3.5)
    try:
        connection.connect()
    except OSError:
        print("none")
        continue
    connection.sock.settimeout(60)
    connection.request("GET", "/", headers={"Host": "other.example"})
    print(*re.findall('href="(http.*?)"', connection.getresponse().read().decode()))
"""
FOUR, SIX = "http://10.1.0.5:8080/", "http://[2001:db8:1::5]:8080/"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "printed", "near", "far"),
    [
        ((), [FOUR, SIX], [FOUR, SIX], [FOUR, "none"]),
        (("--host", "::"), [SIX, FOUR], [FOUR, SIX], [FOUR, SIX]),
        (("--host", "0.0.0.0"), [FOUR], [FOUR, "none"], [FOUR, "none"]),
    ],
)
def test_who_reaches_the_table_and_which_address_an_unknown_name_shows(tmp_path, flags, printed, near, far):
    apart = ["unshare", "--map-root-user", "--net", "--mount", "sh", "-c", NETWORK, "sh"]
    if not shutil.which("unshare") or subprocess.run([*apart, "true"], capture_output=True).returncode:
        pytest.skip("no network namespaces")
    serve = [COMMAND, "serve", "--data", tmp_path, "--voice", "none", "--key", KEY, *flags]
    with subprocess.Popen([*apart, *serve], stdout=subprocess.PIPE, text=True) as table:
        try:
            first = table.stdout.readline()
            inside = ["nsenter", f"--target={table.pid}", "--user", "--mount", "--preserve-credentials"]
            for place, reached in ("router", near), ("far", far):
                visit = [
                    *inside,
                    f"--net=/proc/{table.pid}/root/run/netns/{place}",
                    sys.executable,
                    "-c",
                    VISIT,
                ]
                assert subprocess.check_output(visit, text=True).split() == reached
        finally:
            table.terminate()
        assert [line.split()[-1] for line in (first, *table.stdout)] == printed
