"""Running the table."""

import gc
import os
import signal
import socket
import sys
import webbrowser
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import Thread
from urllib.parse import urlencode

import gevent
from gevent.event import Event

from companion.cli.arguments import choose_rig, parser
from companion.cli.running import announcing
from companion.cli.upkeep import show_link
from companion.engine import Refusal
from companion.network import addresses, sockets
from companion.network.names import as_address, read_name
from companion.store.folder import Folder
from companion.table.assembly import open_table
from companion.table.table import Table
from companion.web import server
from companion.web.app import create_app

Greet = Callable[[Table, str, Sequence[str]], None]
"""Gets the address for the QR code, and every address."""


def serve(arguments: Namespace) -> None:
    def greet(table: Table, address: str, every: Sequence[str]) -> None:
        print("Boardside is at " + "\n         and at ".join(every), flush=True)
        # Anything but a terminal may be a log, and the key stays out of those.
        if sys.stdout.isatty() and not arguments.key:
            show_link(f"{address}?{urlencode({'key': table.key.text})}")
        elif not arguments.key:
            print("`boardside address` shows the link with the key.", flush=True)

    _run(arguments, greet)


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


def simulate(arguments: Namespace) -> None:
    def greet(table: Table, address: str, _: Sequence[str]) -> None:
        link = f"{address}sim?{urlencode({'key': table.key.text})}"
        print(f"The simulated table is at {link if sys.stdout.isatty() else address + 'sim'}")
        print("Press Ctrl+C to end it.", flush=True)
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    flags = parser().parse_args(
        ["serve", "--host", "127.0.0.1", "--reader", "sim", "--voice", "none", "--simulated-tray"]
    )
    flags.data, flags.name, flags.settings = arguments.data / "simulated", [], None
    _run(flags, greet, or_any_port=True)


def _listen(host: str | None, port: int, or_any_port: bool = False) -> socket.socket:
    try:
        return sockets.listen(host, port)
    except OSError as error:
        if or_any_port:
            return _listen(host, 0)
        raise Refusal(
            "cannot_listen",
            "Cannot listen on {host}, port {port}: {detail}. Choose another with --host or --port.",
            host=host or "0.0.0.0",
            port=port,
            detail=os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror,
        ) from None


def _open(stack: ExitStack, folder: Folder, arguments: Namespace) -> tuple[Table, object]:
    """The table, and with an emulated reader the simulation around it."""
    plan, reader, pins = choose_rig(arguments)
    opening = partial(open_table, folder, plan, reader, pins, arguments.key, voice=arguments.voice)
    if not reader.startswith("sim"):
        return stack.enter_context(opening()), None
    # Imported here, so that a real table neither waits for the emulators nor holds them in memory.
    from companion.sensors.tray.twin import new_field
    from companion.simulation.simulation import Simulation, presets_for
    from firmware.emulators import Bench

    bench = stack.enter_context(Bench(plan, tray=arguments.simulated_tray and new_field(plan)))
    table = stack.enter_context(opening(bench=bench, presets=presets_for(bench)))
    simulation = Simulation(table, bench)
    stack.enter_context(simulation.autoplay.running())
    return table, simulation


def _run(arguments: Namespace, greet: Greet, or_any_port: bool = False) -> None:
    names, folder = _names(arguments), Folder(arguments.data)
    further, stop = sockets.inherited(), Event()
    for number in signal.SIGTERM, signal.SIGINT:
        gevent.signal_handler(number, stop.set)
    with ExitStack() as stack:
        table, simulation = _open(stack, folder, arguments)
        listener = stack.enter_context(_listen(arguments.host, arguments.port, or_any_port))
        bound = listener.getsockname()
        host, _ = socket.getnameinfo(bound, socket.NI_NUMERICHOST | socket.NI_NUMERICSERV)  # with its zone
        version, loopback = (6, "::1") if ":" in (arguments.host or "") else (4, "127.0.0.1")
        own = addresses.url(loopback if host in ("0.0.0.0", "::") else host, port := bound[1])
        app = create_app(table, names, host, simulation)
        stack.enter_context(server.serving(app, listener, further))
        stack.enter_context(announcing(folder, own, table.key.token))
        stack.enter_context(_supervised(table))
        gc.freeze()  # what is loaded by now stays, so no collection need walk it in the middle of a tap
        known = app.extensions["addresses"]
        greet(table, known.for_phones(own), [*known.direct(port, version), *known.published])
        stop.wait()


def _notify(news: bytes) -> None:
    if path := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(news, "\0" + path[1:] if path.startswith("@") else path)


def _feed(table: Table, seconds: float) -> None:
    # Each feeding passes through the hub and then the writer, so it stops when either is stuck.
    while True:
        table.writer.post(lambda: _notify(b"WATCHDOG=1"))
        gevent.sleep(seconds)


@contextmanager
def _supervised(table: Table) -> Iterator[None]:
    """Tells systemd that the table is ready, and keeps telling it while the table answers."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    _notify(b"READY=1")
    feeders = [gevent.spawn(_feed, table, int(microseconds) / 4e6)] if microseconds.isdecimal() else []
    try:
        yield
    finally:
        _notify(b"STOPPING=1")
        gevent.killall(feeders)
