"""Wires as a WireViz harness."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from wiring.header import HEADER
from wiring.rig import (
    CONVERTER,
    CONVERTER_LEGS,
    MULTIPLEXER,
    PI,
    READER,
    SENSOR_LEGS,
    SENSORS,
    End,
    Wire,
    resistor,
)

_CODES = {"black": "BK", "blue": "BU", "brown": "BN", "green": "GN", "grey": "GY", "orange": "OG"}
_CODES |= {"pink": "PK", "red": "RD", "violet": "VT", "white": "WH", "yellow": "YE"}
_SWITCHES = {"uart": "1 off, 2 off (HSU)", "i2c": "1 on, 2 off (I2C)", "spi": "1 off, 2 on (SPI)"}
_LEGS = {CONVERTER: CONVERTER_LEGS, **dict.fromkeys(SENSORS, SENSOR_LEGS)}
_NOTES = {
    **dict.fromkeys(SENSORS, "DRV5055A3, with 100 nF\nbetween legs 1 and 2"),
    **dict.fromkeys(map(resistor, ("LED", "Piezo")), "330 Ω"),
    MULTIPLEXER: "TCA9548A. Each grey line\nis a whole Qwiic cable",
    "LED": "+ is the long leg",
}
_CABLE = {"category": "bundle", "show_name": False, "show_wirecount": False}
_LOOK = {
    "options": {"fontname": "Helvetica", "color_mode": "full", "bgcolor_connector": "#f6f4ee"},
    "tweak": {"override": {"graph": {"ranksep": "0.7", "nodesep": "0.2", "pad": "0.2"}}},
}


def harness(wires: Sequence[Wire], reader_bus: str) -> dict[str, Any]:
    ends = list(dict.fromkeys(end for wire in wires for end in (wire.start, wire.end)))
    notes = _NOTES | {READER: f"Switches: {_SWITCHES.get(reader_bus)}"}
    connectors = {end.part: _connector(end.part, ends, notes.get(end.part)) for end in ends}
    cables, connections = {}, []
    for n, ((near, far), group) in enumerate(groupby(wires, lambda w: (w.start.part, w.end.part)), start=1):
        starts, finishes, colours = zip(*group, strict=True)
        cables[f"W{n}"] = {"colors": [_CODES[colour] for colour in colours], **_CABLE}
        cores = list(range(1, len(colours) + 1))
        connections.append([{near: [*map(_pin, starts)]}, {f"W{n}": cores}, {far: [*map(_pin, finishes)]}])
    return {**_LOOK, "connectors": connectors, "cables": cables, "connections": connections}


def _connector(part: str, ends: Sequence[End], note: str | None) -> dict[str, Any]:
    """Pins stand in the order of their wires, so that few wires cross."""
    own = [end for end in ends if end.part == part]
    connector = {"pins": [*map(_pin, own)], "show_pincount": False, "bgcolor_title": "#ffe2a8"}
    if part == PI:
        connector["pinlabels"] = [HEADER[int(end.terminal)] for end in own]
    if part in _LEGS:
        connector["pinlabels"] = [end.terminal for end in own]
    return connector | ({"notes": note} if note else {})


def _pin(end: End) -> int | str:
    if end.part in _LEGS:
        return _LEGS[end.part].index(end.terminal) + 1
    return int(end.terminal) if end.part == PI else end.terminal
