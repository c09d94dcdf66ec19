"""What the doctor says of a table, or of a rig alone, for the page and the commands."""

from typing import TypedDict, cast

from companion.engine import Message
from companion.engine.messages import MessageView
from companion.games import FAILED
from companion.sensors import uids
from companion.sensors.situation import refusal_of
from companion.table.table import Table
from firmware.doctor import Status
from firmware.process import Hardware
from firmware.speaker import Speaker


class WordedFinding(TypedDict):
    part: str
    status: Status
    message: MessageView


class Diagnosis(TypedDict):
    findings: list[WordedFinding]
    live: dict[str, object]


def of_rig(rig: Hardware, speaker: Speaker, secrets: bool) -> Diagnosis:
    """The findings of the rig and the speaker, the live readings, and the plug-ins that did not load."""
    found = rig.examine(secrets)
    parts = [*found.findings, speaker.examine()]
    findings = [_finding(each.part, each.status, refusal_of(each.message).message) for each in parts]
    return {"findings": findings + [_finding("games", "fault", each) for each in FAILED], "live": found.live}


def of_table(table: Table) -> Diagnosis:
    """The same with the store's fault, and with no readings that would tell a secret."""
    found = of_rig(table.rig, table.speaker, secrets := not table.secret)
    if secrets and table.secret:  # a game began while the rig answered
        found = of_rig(table.rig, table.speaker, secrets=False)
    if fault := table.store.fault:
        found["findings"].append(_finding("store", "fault", fault))
    if isinstance(tags := found["live"].get("tags"), list):
        found["live"]["tags"] = [uids.enrolled_as(uid, table.store.tags) for uid in tags]
    checks = [sensor.check(table.situation) for sensor in table.inputs.sensors.values()]
    return cast(Diagnosis, found | {key: value for check in checks for key, value in check.items()})


def _finding(part: str, status: Status, message: Message) -> WordedFinding:
    return {"part": part, "status": status, "message": message.json()}
