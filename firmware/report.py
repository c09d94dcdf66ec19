"""What a developer needs to know about a rig that they cannot hold."""

import json
import platform
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib import metadata
from pathlib import Path

from firmware import system
from firmware.process import Hardware
from firmware.reader.transports import Transport

_PACKAGES = (
    "boardside",
    "adafruit-blinka",
    "adafruit-circuitpython-mmc56x3",
    "adafruit-circuitpython-pn532",
    "adafruit-circuitpython-tca9548a",
    "gpiod",
    "gpiozero",
    "lgpio",
    "numpy",
    "pyserial",
)


def make_report(rig: Hardware, findings: Sequence[Mapping[str, object]], root: Path = Path("/")) -> bytes:
    """A JSON file that `replay_traffic` can play. It has no live readings, since a game may hide them."""
    release = None
    with suppress(OSError):
        release = platform.freedesktop_os_release()["PRETTY_NAME"]
    head = {
        "report": 1,
        "versions": {"python": platform.python_version(), **{name: _version(name) for name in _PACKAGES}},
        "board": {"model": system.pi_model(root), "platform": platform.platform(), "system": release},
        "plan": asdict(rig.plan),
        "reader": rig.reader,
        "pins": rig.pins,
        "bus": None if rig.reader == "none" else Transport.named(rig.reader, root).bus,
        "findings": findings,
    }
    # A line for each row of traffic, so that its sender can read the file, and a developer can cut it.
    opening = json.dumps(head, indent=1).removesuffix("\n}")
    rows = ",\n".join(map(json.dumps, rig.traffic()))
    return f'{opening},\n "traffic": [\n{rows}\n]}}\n'.encode()


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None
