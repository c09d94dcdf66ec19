"""What the doctor says of a table, or of a rig alone, for the page and the commands."""

from typing import Any

from companion.engine import Message
from companion.games import FAILED
from companion.table.faults import message_of
from companion.table.table import Table
from firmware.hardware import Hardware
from firmware.speaker import Speaker


def of_rig(rig: Hardware, speaker: Speaker, with_pad: bool) -> dict[str, Any]:
    """The findings of the rig and the speaker, the live readings, and the plug-ins that did not load."""
    found = rig.examine(with_pad)
    parts = [*found.findings, speaker.examine()]
    findings = [_finding(each.part, each.status, message_of(each.message)) for each in parts]
    return {"findings": findings + [_finding("games", "fault", each) for each in FAILED], "live": found.live}


def of_table(table: Table) -> dict[str, Any]:
    """The same with the store's fault, and with no readings that would tell a secret."""
    found = of_rig(table.rig, table.speaker, with_pad=not table.secret)
    if table.secret:  # a game may have begun while the rig answered
        found["live"]["pad"] = None
        if tray := found["live"].get("tray"):
            tray["crystal"] = None
    if fault := table.store.fault:
        found["findings"].append(_finding("store", "fault", fault))
    return found | {"calibrated": table.calibrated}


def _finding(part: str, status: str, message: Message) -> dict[str, Any]:
    return {"part": part, "status": status, "message": message.json()}
