"""A reader on a USB serial adapter, beside a 3D printer: pseudo-terminals, and a /dev and /sys of our own."""

import glob
import os
import select
import shutil
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from companion.store.folder import Folder
from companion.table.assembly import open_table
from companion.web.app import create_app
from firmware.emulators import Bench
from tests.support.rigged import Rigged, notice
from tests.support.served import KEY, until
from wiring.plan import make_plan

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /sys")]
STICKER = "04AA0000000001"


class Laptop(Rigged):
    """Started with no reader and no pins."""

    def __enter__(self):
        self._stack = ExitStack()
        table = self._stack.enter_context(open_table(Folder(self.data), make_plan(), "none", "none", KEY))
        self.key, self._client = KEY, create_app(table).test_client(use_cookies=False)
        return self

    def reader(self, code):
        return self.wait(
            lambda state: (state["parts"].get("reader", {"code": "untried"}) or {}).get("code") == code
        )


class Usb:
    """Every adapter is a CH340, as many printers have too."""

    def __init__(self, root):
        self.root = root
        (root / "dev").mkdir()

    def plug(self, terminal, name, socket, number=None):
        device = self.root / "sys/devices/usb1" / socket
        port, entry = device / f"{socket}:1.0" / name, self.root / "sys/class/tty" / name
        port.mkdir(parents=True)
        entry.mkdir(parents=True)
        (port / "subsystem").symlink_to("/sys/bus/usb-serial")
        (entry / "device").symlink_to(port)
        files = {"idVendor": "1a86", "idProduct": "7523", "bNumInterfaces": "1", "serial": number}
        for file, text in files.items():
            if text:
                (device / file).write_text(text)
        (self.root / "dev" / name).symlink_to(terminal)

    def unplug(self, name):
        entry = self.root / "sys/class/tty" / name
        shutil.rmtree((entry / "device").resolve())
        shutil.rmtree(entry)
        (self.root / "dev" / name).unlink()


@pytest.fixture
def usb(tmp_path, monkeypatch):
    """pyserial's own listing, which finds /dev and /sys under a folder."""
    from serial.tools import list_ports_linux

    def rooted(function):
        return lambda path: function(
            f"{tmp_path}{path}" if path.startswith(("/dev/", "/sys/class")) else path
        )

    paths = vars(os.path) | {name: rooted(getattr(os.path, name)) for name in ("exists", "realpath")}
    monkeypatch.setattr(list_ports_linux, "os", SimpleNamespace(path=SimpleNamespace(**paths)))
    monkeypatch.setattr(list_ports_linux, "glob", SimpleNamespace(glob=rooted(glob.glob)))
    return Usb(tmp_path)


@pytest.fixture
def printer():
    ours, theirs = os.openpty()
    yield SimpleNamespace(
        port=os.ttyname(theirs),
        got=lambda: os.read(ours, 4096) if select.select([ours], [], [], 0)[0] else b"",
    )
    os.close(ours)
    os.close(theirs)


def read_a_sticker(table, bench):
    table.reader(None)
    assert bench.tap(STICKER)
    table.wait(lambda state: notice(state) == "unknown_tag")


@pytest.mark.parametrize(("number", "socket"), [(None, "1-2"), ("0001", "1-2"), ("AB0K3XQ7", "1-4")])
def test_it_is_found_and_followed_and_the_printer_hears_only_the_search(
    tmp_path, usb, printer, number, socket
):
    printers = number if number == "0001" else None
    with Bench() as bench, Laptop(tmp_path / "data") as table:
        usb.plug(printer.port, "ttyUSB0", "1-1", printers)
        usb.plug(bench.serial_port(), "ttyUSB1", "1-2", number)
        table.get("/api/doctor")
        assert "reader" not in table.state["parts"] and not printer.got()
        table.post("/api/reader")
        assert printer.got()
        read_a_sticker(table, bench)
        table.post("/api/reader")  # one that works is not looked for

        usb.unplug("ttyUSB1")
        bench.close()
        usb.unplug("ttyUSB0")
        usb.plug(printer.port, "ttyUSB1", "1-3", printers)  # the printer takes the reader's old name
        table.reader("adapter_missing")
        with Bench() as again:
            usb.plug(again.serial_port(), "ttyUSB2", socket, number)
            read_a_sticker(table, again)
            table.restart()
            read_a_sticker(table, again)
    assert not printer.got()


def falls_silent(heard):
    """Whether nothing comes for several of the reader's tries."""
    heard()
    time.sleep(2)
    return not heard()


def test_a_printer_that_takes_the_readers_socket_is_soon_left_alone(tmp_path, usb, printer):
    with Laptop(tmp_path / "data") as table:
        with Bench() as bench:
            usb.plug(bench.serial_port(), "ttyUSB0", "1-2")
            table.post("/api/reader")
            table.reader(None)
            usb.unplug("ttyUSB0")
        table.reader("adapter_missing")
        usb.plug(printer.port, "ttyUSB0", "1-2")
        until(printer.got)
        until(lambda: falls_silent(printer.got), 15)
        table.reader("adapter_missing")

        usb.unplug("ttyUSB0")
        time.sleep(1)  # as a hand takes
        with Bench() as again:
            usb.plug(again.serial_port(), "ttyUSB0", "1-2")
            read_a_sticker(table, again)


def test_a_reader_whose_wire_came_loose_is_waited_for_if_it_has_answered_and_else_looked_for(tmp_path, usb):
    with Bench() as bench, Laptop(tmp_path / "data") as table:
        usb.plug(bench.serial_port(), "ttyUSB0", "1-2")
        table.post("/api/reader")
        table.reader(None)
        bench.reader.silent = True
        table.reader("reader_dead")
        bench.reader.silent = False
        table.reader(None)

        bench.reader.silent = True
        table.restart()
        table.reader("adapter_missing")
        bench.reader.silent = False
        table.post("/api/reader")
        read_a_sticker(table, bench)


def test_a_search_that_finds_none_says_so_and_saves_nothing(tmp_path, usb, printer):
    with Laptop(tmp_path / "data") as table:
        usb.plug(printer.port, "ttyUSB0", "1-1")
        answer = table.request("POST", "/api/reader", key=False)
        assert answer.status in (401, 403) and not printer.got()
        answer = table.request("POST", "/api/reader")
        assert (answer.json["code"], table.state["seq"]) == ("no_adapter", 0)
