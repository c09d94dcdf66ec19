"""The doctor's report on a running table, for the page and the command."""

from typing import Any

from companion.table.faults import message_of
from companion.table.table import Table
from firmware import doctor
from firmware.rig import Rig


def of_rig(rig: Rig, with_pad: bool) -> dict[str, Any]:
    findings = [
        {"part": finding.part, "status": finding.status, "message": message_of(finding.message).json()}
        for finding in doctor.examine(rig)
    ]
    return {"findings": findings, "live": doctor.live(rig, pad=with_pad)}


def report(table: Table) -> dict[str, Any]:
    assert table.senses.rig
    game, fault = table.ledger.game, table.ledger.fault
    found = of_rig(table.senses.rig, with_pad=not (game and game.match.state.secret))
    if fault:
        found["findings"].append({"part": "store", "status": "fault", "message": fault.json()})
    return found | {"calibrated": table.senses.calibration is not None}
