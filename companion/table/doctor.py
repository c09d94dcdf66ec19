"""The doctor's report on a running table, for the page and the command."""

from typing import Any

from companion.table.faults import message_of
from companion.table.table import Table
from firmware.hardware import Hardware


def of_rig(rig: Hardware, with_pad: bool) -> dict[str, Any]:
    found = rig.examine(with_pad)
    findings = [
        {"part": finding.part, "status": finding.status, "message": message_of(finding.message).json()}
        for finding in found.findings
    ]
    return {"findings": findings, "live": found.live}


def report(table: Table) -> dict[str, Any]:
    found = of_rig(table.rig, with_pad=not table.secret)
    if fault := table.store.fault:
        found["findings"].append({"part": "store", "status": "fault", "message": fault.json()})
    return found | {"calibrated": table.calibrated}
