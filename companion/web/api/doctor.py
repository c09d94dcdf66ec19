"""The doctor's findings, and the report that a builder sends with a bug."""

from flask import Blueprint, Response

from companion.sensors import uids
from companion.table import doctor
from companion.web.context import download, needs_key, table
from firmware.report import make_report

routes = Blueprint("doctor", __name__, url_prefix="/api")


@routes.get("/doctor")
@needs_key
def examine() -> doctor.Diagnosis:
    found = doctor.of_table(table())
    if isinstance(tags := found["live"].get("tags"), list):
        found["live"]["tags"] = [uids.enrolled_as(uid, table().store.tags) for uid in tags]
    return found


@routes.get("/report")
@needs_key
def report() -> Response:
    data = make_report(table().rig, doctor.of_table(table())["findings"])
    return download(data, "application/json", "boardside-report.json")
