"""Which part is on which pin, by BCM number: the defaults of pins.toml, with an owner's changes."""

import json
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path
from typing import Any

from wiring.tray import COUNTS, SPREADS, Place, sensor_places

MAX_CHARACTERS = 20_000
GPIOS = range(2, 28)  # 0 and 1 belong to a HAT's EEPROM
BUSES = {
    "uart": {"TXD": 14, "RXD": 15},
    "spi": {"MISO": 9, "MOSI": 10, "SCLK": 11},
    "i2c": {"SDA": 2, "SCL": 3},
}
KERNEL_SELECTS = (7, 8)

_AS_TYPED = str.maketrans("“”„‘’\u00a0", '"""\'\' ')
_EMPTY_ROW = re.compile(r"[\s,;]*|\s*;.*")
_BARE_VALUE = re.compile(r"^([^#=]+=\s*)([\w/:.+-]+(?: [\w/:.+-]+)*)(?=\s*(?:#|$))")
_ROW_END = re.compile(r"^([^#;]*);[^=]*$")


class PlanError(ValueError):
    """A mistake in the owner's settings; the text names its key, or its line."""


@dataclass(frozen=True)
class Plan:
    reader: str
    reader_select: int
    pad_select: int
    buttons: Mapping[str, int]
    led: int
    buzzer: int
    tray: str = "auto"  # or "none"
    tray_sensors: tuple[Place, ...] = sensor_places()

    @property
    def reader_bus(self) -> str:
        """The reader's connection without its path."""
        return self.reader.partition(":")[0]

    @property
    def seeks_tray(self) -> bool:
        """Whether a tray is looked for: its I2C bus must serve nothing else."""
        taken = self.reader == "i2c" or set(self.pins.values()) & set(BUSES["i2c"].values())
        return self.tray == "auto" and not taken

    @property
    def pins(self) -> dict[str, int]:
        """Every pin that serves one part alone, by its key in the settings."""
        select = {"reader.select": self.reader_select} if self.reader == "spi" else {}
        buttons = {f"buttons.{name}": pin for name, pin in self.buttons.items()}
        signals = {"signals.led": self.led, "signals.buzzer": self.buzzer}
        return {**select, "pad.select": self.pad_select, **buttons, **signals}


def load_plan(path: Path) -> Plan:
    """The plan in a settings file, which may be UTF-8, UTF-16 or UTF-32."""
    try:
        with path.open("rb") as file:
            data = file.read(4 * (MAX_CHARACTERS + 2))
        # Settings are ASCII, so another code page can only spoil a comment.
        return parse_plan(data.decode(json.detect_encoding(data), errors="replace"))
    except OSError as error:
        raise PlanError(f"{path}: {error.strerror}.") from None
    except PlanError as error:
        raise PlanError(f"{path}: {error}") from None


def parse_plan(text: str) -> Plan:
    """The plan that a settings file describes, however its editor saved it."""
    if len(text) > MAX_CHARACTERS:
        raise PlanError(f"The settings are longer than {MAX_CHARACTERS:,} characters. Is it the right file?")
    try:
        settings = tomllib.loads("\n".join(_tidy_lines(text)) + "\n")
    except RecursionError:
        raise PlanError("The settings are nested too deeply: each line is `key = value`.") from None
    except ValueError as error:
        raise PlanError(f"{error}. Each line is a `[section]` or one `key = value`, given once.") from None
    return make_plan(settings)


def make_plan(settings: Mapping[str, Any] | None = None) -> Plan:
    """The default plan, with the owner's settings laid over it."""
    defaults = dict(_flatten(tomllib.loads(files("wiring").joinpath("pins.toml").read_text("utf-8"))))
    values = defaults | _changes(settings or {}, defaults)
    reader = _connection(values.pop("reader.connection"))
    tray = _tray_connection(values.pop("tray.connection"))
    count = _number("tray.sensors", values.pop("tray.sensors"), COUNTS)
    spread = _number("tray.spread", values.pop("tray.spread"), SPREADS, " mm")
    pins = {key: _pin(key, value) for key, value in values.items()}
    buttons = {key.removeprefix("buttons."): pin for key, pin in pins.items() if key.startswith("buttons.")}
    plan = Plan(
        reader,
        pins["reader.select"],
        pins["pad.select"],
        buttons,
        pins["signals.led"],
        pins["signals.buzzer"],
        tray,
        sensor_places(count, spread),
    )
    _check_pad_select(plan)
    _check_clashes(plan)
    return plan


def _tidy_lines(text: str) -> list[str]:
    """Strict TOML, line for line, so that an error's line number is the owner's."""
    lines = [_tidy(line) for line in re.split(r"\r*\n|\r", text.lstrip("\ufeff").translate(_AS_TYPED))]
    first = next((n for n, line in enumerate(lines) if re.match(r"\s*\[|[^#]*=", line)), 0)
    return [""] * first + lines[first:]  # what stands above the first setting is a title


def _tidy(line: str) -> str:
    if _EMPTY_ROW.fullmatch(line):
        return ""
    return _BARE_VALUE.sub(r'\1"\2"', _ROW_END.sub(r"\1", line))


def _flatten(settings: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for section, values in settings.items():
        if isinstance(values, Mapping):
            yield from ((f"{section}.{name}".lower(), value) for name, value in values.items())
        else:
            yield section.lower(), values


def _changes(settings: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    changes = {}
    for key, value in _flatten(settings):
        if key not in known:
            raise PlanError(f"{_shown(key)}: there is no such setting. {_suggestion(key, known)}")
        if key in changes:
            raise PlanError(f"{key}: it is set twice. Keep one.")
        changes[key] = value
    return changes


def _suggestion(key: str, known: Collection[str]) -> str:
    same_name = [other for other in known if other.endswith("." + key.rpartition(".")[2])]
    if close := same_name or get_close_matches(key[:40], known, n=1, cutoff=0.8):
        section, name = close[0].split(".")
        return f"Did you mean `{name}` under [{section}]?"
    return f"The settings are {', '.join(known)}."


def _shown(value: object) -> str:
    """Short, and harmless in a terminal."""
    text = "a list or table" if isinstance(value, list | Mapping) else str(value)
    return "".join(char if char.isprintable() else "?" for char in text[:40]) or '""'


def _connection(value: object) -> str:
    bus, colon, path = (part.strip() for part in _word("reader.connection", value).partition(":"))
    bus = bus.lower()
    if bus == "uart" and path and path.isprintable():
        return f"uart:{path}"
    if bus in (*BUSES, "none") and not colon:
        return bus
    raise PlanError(f"reader.connection: {_shown(value)} is none of uart, uart:PATH, spi, i2c and none.")


def _tray_connection(value: object) -> str:
    word = _word("tray.connection", value).lower()
    if word not in ("auto", "none"):
        raise PlanError(f"tray.connection: {_shown(value)} is neither auto nor none.")
    return word


def _number(key: str, value: object, allowed: range, unit: str = "") -> int:
    match = re.fullmatch(rf"([0-9]{{1,4}})(?: ?{unit.strip()})?", _word(key, value), re.IGNORECASE)
    if not match or int(match[1]) not in allowed:
        raise PlanError(
            f"{key}: {_shown(value)} is no whole number from {allowed[0]} to {allowed[-1]}{unit}."
        )
    return int(match[1])


def _word(key: str, value: object) -> str:
    if isinstance(value, list | Mapping):
        raise PlanError(f"{key}: give one value, not a list or table.")
    if isinstance(value, int) and value.bit_length() > 64:
        raise PlanError(f"{key}: the number is too large.")
    return str(value).strip()


def _pin(key: str, value: object) -> int:
    match = re.fullmatch(r"(?:gpio|bcm)?[ _-]?([0-9]{1,4})", _word(key, value), re.IGNORECASE)
    if not match:
        raise PlanError(
            f'{key}: {_shown(value)} is no GPIO number. Write it like 17 or "GPIO17", '
            "not as the pin's place on the header."
        )
    pin = int(match[1])
    if pin not in GPIOS:
        raise PlanError(f"{key}: GPIO {pin} cannot be used. Choose from {GPIOS[0]} to {GPIOS[-1]}.")
    return pin


def _check_pad_select(plan: Plan) -> None:
    if plan.pad_select not in KERNEL_SELECTS:
        raise PlanError(f"pad.select: GPIO {plan.pad_select} is no chip select of the SPI bus. Use 7 or 8.")
    if plan.pad_select == 8 and plan.reader == "spi":
        raise PlanError("pad.select: a reader on SPI pulses GPIO 8 at every exchange. Use 7.")


def _check_clashes(plan: Plan) -> None:
    owners = dict.fromkeys(BUSES.get(plan.reader_bus, {}).values(), "the reader (reader.connection)")
    owners |= dict.fromkeys([*BUSES["spi"].values(), *KERNEL_SELECTS], "the SPI bus")
    for key, pin in plan.pins.items():
        if pin in owners and key != "pad.select":
            free = ", ".join(str(n) for n in GPIOS if n not in owners and n not in plan.pins.values())
            raise PlanError(f"{key}: GPIO {pin} is also used by {owners[pin]}. These are free: {free}.")
        owners[pin] = key
