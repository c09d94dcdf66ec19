"""Running the table."""

import gc
import os
import signal
import socket
import sys
import webbrowser
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Thread
from urllib.parse import urlencode

import gevent
from gevent.event import Event

from companion.cli import rig
from companion.cli.arguments import DEFAULT_PORT
from companion.cli.running import announcing
from companion.cli.upkeep import show_link
from companion.cli.watchdog import supervised
from companion.engine import Refusal
from companion.network import addresses, sockets
from companion.network.names import as_address, read_name
from companion.store.folder import Folder
from companion.table.assembly import open_table
from companion.table.table import Table
from companion.web import server
from companion.web.app import create_app
from wiring.plan import Plan, make_plan


def serve(arguments: Namespace) -> int:
    def greet(table: Table, address: str, every: Sequence[str]) -> None:
        print("Boardside is at " + "\n         and at ".join(every), flush=True)
        # Anything but a terminal may be a log, and the key stays out of those.
        if sys.stdout.isatty() and not arguments.key:
            show_link(f"{address}?{urlencode({'key': table.key.text})}")
        elif not arguments.key:
            print("`boardside address` shows the link with the key.", flush=True)

    names = _names(arguments)
    hardware = (*rig.choose(arguments), arguments.voice, arguments.simulated_tray)
    _run(
        Folder(arguments.data),
        hardware,
        arguments.key,
        lambda: _listen(arguments.host, arguments.port),
        names,
        greet,
        6 if ":" in (arguments.host or "") else 4,
    )
    return 0


def _names(arguments: Namespace) -> list[str]:
    names = list(arguments.name)
    if arguments.host and not (as_address(arguments.host) or addresses.is_loopback(arguments.host)):
        names.append(arguments.host)
    for name in names:
        try:
            read_name(name)
        except ValueError as error:
            shown = name.rpartition("@")[2].partition("?")[0]  # a password or a key stays out of the log
            raise Refusal(
                "bad_host_name",
                "The table cannot answer to {name}: {detail}.",
                name=f'"{shown}"',
                detail=str(error),
            ) from None
    return names


def simulate(arguments: Namespace) -> int:
    def greet(table: Table, address: str, _: Sequence[str]) -> None:
        link = f"{address}sim?{urlencode({'key': table.key.text})}"
        print(f"The simulated table is at {link if sys.stdout.isatty() else address + 'sim'}")
        print("Press Ctrl+C to end it.", flush=True)
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    def listen() -> socket.socket:
        with suppress(OSError):
            return sockets.listen("127.0.0.1", DEFAULT_PORT)
        return _listen("127.0.0.1", 0)

    _run(
        Folder(arguments.data / "simulated"),
        (make_plan(), "sim", "mock", "none", True),
        None,
        listen,
        [],
        greet,
    )
    return 0


def _listen(host: str | None, port: int) -> socket.socket:
    try:
        return sockets.listen(host, port)
    except OSError as error:
        raise Refusal(
            "cannot_listen",
            "Cannot listen on {host}, port {port}: {detail}. Choose another with --host or --port.",
            host=host or "0.0.0.0",
            port=port,
            detail=os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror,
        ) from None


@contextmanager
def _opened(
    folder: Folder, plan: Plan, reader: str, pins: str, voice: str, with_tray: bool, key: str | None
) -> Iterator[tuple[Table, object]]:
    """The table, and with an emulated reader the simulation around it."""
    if not reader.startswith("sim"):
        with open_table(folder, plan, reader, pins, key, voice=voice) as table:
            yield table, None
        return
    # Imported here, so that a real table neither waits for the emulators nor holds them in memory.
    from companion.sensors.tray.twin import new_field
    from companion.simulation.simulation import Simulation, presets_for
    from firmware.emulators import Bench

    with (
        Bench(plan, tray=with_tray and new_field(plan)) as bench,
        open_table(folder, plan, reader, pins, key, bench, presets_for(bench), voice=voice) as table,
    ):
        simulation = Simulation(table, bench)
        with simulation.autoplay.running():
            yield table, simulation


def _run(
    folder: Folder,
    hardware: tuple[Plan, str, str, str, bool],
    key: str | None,
    listen: Callable[[], socket.socket],
    names: Sequence[str],
    greet: Callable[[Table, str, Sequence[str]], None],
    version: int = 4,
) -> None:
    """`greet` gets the address for the QR code, and every address. `version` is the preferred one of IP."""
    further, stop = sockets.inherited(), Event()
    for number in signal.SIGTERM, signal.SIGINT:
        gevent.signal_handler(number, stop.set)
    with _opened(folder, *hardware, key) as (table, simulation), listen() as listener:
        host, port = listener.getsockname()[:2]
        if ":" in host:  # with its zone
            host = socket.getnameinfo(listener.getsockname(), socket.NI_NUMERICHOST | socket.NI_NUMERICSERV)[
                0
            ]
        loopback = "::1" if version == 6 else "127.0.0.1"
        own = addresses.url(loopback if host in ("0.0.0.0", "::") else host, port)
        app = create_app(table, names, host, simulation)
        with (
            server.serving(app, listener, further),
            announcing(folder, own, table.key.token),
            supervised(table),
        ):
            gc.freeze()  # what is loaded by now stays, so no collection need walk it in the middle of a tap
            known = app.extensions["addresses"]
            greet(table, known.for_phones(own), [*known.direct(port, version), *known.published])
            stop.wait()
