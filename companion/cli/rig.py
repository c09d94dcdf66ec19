"""Which hardware a command should use."""

from argparse import Namespace
from pathlib import Path

from wiring.plan import Plan, load_plan, make_plan

_MODEL = Path("/proc/device-tree/model")


def choose(arguments: Namespace) -> tuple[Plan, str, str]:
    """The plan, the reader and the pins: flags first, then the settings on a Pi, and elsewhere no sensors."""
    beside_data = arguments.data / "settings.toml"
    settings = arguments.settings or (beside_data if beside_data.exists() else None)
    plan = load_plan(settings) if settings else make_plan()
    on_a_pi = _MODEL.exists() and b"Raspberry Pi" in _MODEL.read_bytes()
    reader = arguments.reader or (plan.reader if on_a_pi or plan.reader.startswith("uart:") else "none")
    pins = arguments.pins or ("mock" if reader.startswith("sim") else "lgpio" if on_a_pi else "none")
    return plan, reader, pins
