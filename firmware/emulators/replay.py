"""Feeds a report's traffic back through the firmware."""

from collections.abc import Mapping
from typing import Any

from firmware.readings import Reading


def replay_traffic(report: Mapping[str, Any]) -> list[Reading]:
    """The readings that the firmware makes of a report's "traffic" on its "bus"."""
    if report["traffic"]:
        raise NotImplementedError
    return []
