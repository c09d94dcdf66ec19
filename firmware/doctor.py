"""What the doctor finds. Each part brings its own checks, which name the likely cause and its fix."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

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
