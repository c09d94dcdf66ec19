"""What the doctor finds. Each part brings its own checks, which name the likely cause and its fix."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from firmware import system
from firmware.readings import Fault

Status = Literal["ok", "fault", "waiting", "absent"]
"""What is "waiting" may need a hand."""


class Remark(Fault):
    """Worded like a fault, but need not be one."""


@dataclass(frozen=True)
class Finding:
    part: str
    status: Status
    message: Fault


class Examination(NamedTuple):
    findings: list[Finding]
    """An earlier fault may be the cause of a later one."""
    live: dict[str, object]
    """What the parts sense now, as JSON."""


def power(root: Path) -> Iterator[Finding]:
    low = system.low_voltage(root)
    if low:
        message = Fault(
            "low_voltage",
            "The Pi has had too low a voltage, which resets the reader. Use the official power supply.",
        )
        yield Finding("power", "fault", message)
    elif low is not None:
        yield Finding("power", "ok", Remark("power_ok", "The power supply is strong enough."))
