"""The doctor's findings."""

from typing import Any

from flask import Blueprint

from companion.table import doctor
from companion.web.context import needs_key, table

routes = Blueprint("doctor", __name__, url_prefix="/api")


@routes.get("/doctor")
@needs_key
def examine() -> dict[str, Any]:
    return doctor.report(table())
