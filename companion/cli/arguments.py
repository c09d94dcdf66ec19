"""The commands, their flags, and the hardware that those choose."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from platformdirs import user_data_path

from wiring.plan import Plan, load_plan, make_plan

_MODEL = Path("/proc/device-tree/model")


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="boardside",
        description="A referee and live scoreboard beside a real board game. "
        "With no command, it opens a simulated table in the browser.",
    )
    data = Path(os.environ.get("BOARDSIDE_DATA") or user_data_path("boardside", appauthor=False))
    top.set_defaults(run="serve:simulate", data=data)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: str, text: str, with_data: bool = True) -> ArgumentParser:
        sub = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(run=run)
        if with_data:
            sub.add_argument(
                "--data", type=Path, default=data, metavar="DIR", help="where games and tags are kept"
            )
        return sub

    serve = command("serve", "serve:serve", "run the table")
    serve.add_argument(
        "--host",
        type=lambda text: text.removeprefix("[").removesuffix("]"),
        help="the address to listen on (default: all; on IPv6, for the same network only)",
    )
    serve.add_argument("--port", type=_port, default=8080, help="default %(default)s; 0 picks a free one")
    serve.add_argument("--key", type=_key, help="the key that changes take (default: made once, and kept)")
    serve.add_argument(
        "--name",
        action="append",
        default=os.environ.get("BOARDSIDE_NAMES", "").split(),
        metavar="NAME|URL",
        help="a further host name to answer to; a URL also goes into the QR code",
    )
    serve.add_argument(
        "--simulated-tray", action="store_true", help="with --reader sim: add an emulated tray"
    )
    doctor = command("doctor", "doctor:doctor", "check each part, and show live readings")
    doctor.add_argument("--seconds", type=float, help="how long to watch (default: 30 in a terminal, else 3)")
    report = command("report", "doctor:report", "save what a developer needs to find a fault of the hardware")
    report.add_argument("file", type=Path, metavar="FILE", help="a new file")
    report.add_argument("--seconds", type=float, default=30, help="how long to watch, if no table is running")
    for sub in (serve, doctor, report):
        sub.add_argument("--reader", type=_reader, metavar="uart[:PATH]|spi|i2c|sim|none")
        sub.add_argument("--pins", choices=("lgpio", "mock", "none"))
        sub.add_argument(
            "--voice",
            type=_voice,
            default="auto" if sub is serve else None,
            metavar="auto|none|wav:DIR",
            help="the speaker, or files in its place",
        )
        sub.add_argument(
            "--settings",
            type=Path,
            default=os.environ.get("BOARDSIDE_SETTINGS"),
            metavar="FILE",
            help="the pin plan",
        )
    for name, text in ("replay", "tell a record in words"), ("analyse", "show where a finished game turned"):
        sub = command(name, f"records:{name}", text, with_data=False)
        sub.add_argument("file", metavar="FILE", help="a record, or - for standard input")
        sub.add_argument("--json", action="store_true", help="print JSON")
    command("address", "upkeep:address", "show the running table's address and QR code")
    command("key", "upkeep:key", "show the key").add_argument("--new", action="store_true", help="replace it")
    command("backup", "upkeep:backup", "make a backup").add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="default: a new file among the table's backups"
    )
    restore = command("restore", "upkeep:restore", "go back to a backup")
    restore.add_argument("file", type=Path, metavar="FILE")
    bring = command("import", "upkeep:import_games", "add a BG Stats export, a CSV of results, or a record")
    bring.add_argument("file", type=Path, metavar="FILE")
    bring.add_argument("--preview", action="store_true", help="only show what would be added")
    check = command("check", "authors:check", "test that a game keeps the engine's rules", with_data=False)
    check.add_argument("game", metavar="GAME", help="its id")
    command(
        "catalogues", "authors:catalogues", "collect a game's texts for translation", with_data=False
    ).add_argument("folder", type=Path, metavar="FOLDER", help="the game's package")
    return top


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65536):
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _key(text: str) -> str:
    if not text or text != text.strip() or not text.isprintable():
        raise ArgumentTypeError("a key is printable text, with no space at either end")
    return text


def _voice(text: str) -> str:
    if not re.fullmatch(r"auto|none|wav:.+", text):
        raise ArgumentTypeError("choose auto, none or wav:DIR")
    return text


def _reader(text: str) -> str:
    if not re.fullmatch(r"uart(:.+)?|spi|i2c|sim(:spi|:i2c)?|none", text):
        raise ArgumentTypeError("choose uart, uart:PATH, spi, i2c, sim or none")
    return text


def choose_rig(arguments: Namespace) -> tuple[Plan, str, str]:
    """The plan, the reader and the pins: flags first, then the settings on a Pi, and elsewhere no sensors."""
    beside_data = arguments.data / "settings.toml"
    settings = arguments.settings or (beside_data if beside_data.exists() else None)
    plan = load_plan(settings) if settings else make_plan()
    on_a_pi = _MODEL.exists() and b"Raspberry Pi" in _MODEL.read_bytes()
    reader = arguments.reader or (plan.reader if on_a_pi or plan.reader.startswith("uart:") else "none")
    pins = arguments.pins or ("mock" if reader.startswith("sim") else "lgpio" if on_a_pi else "none")
    return plan, reader, pins
