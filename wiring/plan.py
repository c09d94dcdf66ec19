"""Which part is on which pin, by BCM number."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any


class PlanError(ValueError):
    """A mistake in the owner's settings; the text names its key."""


@dataclass(frozen=True)
class Plan:
    reader: str
    reader_select: int
    pad_select: int
    buttons: Mapping[str, int]
    led: int
    buzzer: int


def make_plan(settings: Mapping[str, Any] | None = None) -> Plan:
    """The default plan, with the owner's settings laid over it."""
    plan = tomllib.loads(files("wiring").joinpath("pins.toml").read_text("utf-8"))
    for section, values in (settings or {}).items():
        plan[section].update(values)
    return Plan(
        plan["reader"]["connection"],
        plan["reader"]["select"],
        plan["pad"]["select"],
        plan["buttons"],
        **plan["signals"],
    )
