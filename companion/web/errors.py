"""Every error is a sentence, a code and its parameters."""

from flask import Blueprint, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from companion.engine import Malformed, Message, Refusal
from companion.store.errors import CannotSave, Damaged, NotFound
from companion.table.play import Stale
from companion.web.context import NoKey, Unavailable, Withheld, table

STATUSES: dict[type[Refusal], int] = {
    Malformed: 400,
    NoKey: 401,
    Withheld: 403,
    NotFound: 404,
    Stale: 409,
    Unavailable: 503,
    CannotSave: 507,
    Damaged: 507,
}

routes = Blueprint("errors", __name__)


def _reply(message: Message, status: int) -> Response:
    told = message.json()
    response = jsonify(error=told["text"], code=told["code"], params=told["params"])
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


@routes.app_errorhandler(Refusal)
def _refused(refusal: Refusal) -> Response:
    if isinstance(refusal, Damaged):
        table().writer.post(table().history.check)
    return _reply(refusal.message, STATUSES.get(type(refusal), 422))


@routes.app_errorhandler(HTTPException)
def _failed(error: HTTPException) -> Response:
    status = error.code or 500
    wants_page = "text/html" in request.accept_mimetypes.values() and not request.path.startswith("/api/")
    if status == 404 and wants_page:
        return make_response(render_template("no-page.html"), 404)
    if status == 413:
        most = (request.max_content_length or 0) >> 20
        message = Message("body_too_large", "That is larger than the limit of {most} MB.", most=most)
    else:
        message = Message("http_error", "That did not work: {detail}.", detail=error.name.lower())
    response = _reply(message, status)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response
