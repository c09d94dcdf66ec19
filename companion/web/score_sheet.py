"""The page that prints a finished game."""

from datetime import UTC, datetime
from typing import Any

from flask import Blueprint, render_template

from companion.engine import Refusal
from companion.exports import score_sheet
from companion.store import NotFound, Unplayable, trying
from companion.voice.wording import Wording
from companion.web import languages
from companion.web.api.replays import timeline_of
from companion.web.context import Withheld, table

routes = Blueprint("score_sheet", __name__)


class Unfinished(Refusal):
    """The game has no result yet."""


_STATUSES: dict[type[Refusal], int] = {Withheld: 403, NotFound: 404, Unplayable: 422, Unfinished: 422}


@routes.get("/history/<int:game_id>/sheet")
def page(game_id: int) -> tuple[str, int]:
    language = languages.chosen()
    try:
        return render_template("sheet.html", language=language, **_sheet(game_id, language)), 200
    except tuple(_STATUSES) as refusal:
        why = Wording(language, None, {})(refusal.message)
        return render_template("no-sheet.html", language=language, why=why), _STATUSES[type(refusal)]


def _sheet(game_id: int, language: str) -> dict[str, Any]:
    timeline, store = timeline_of(game_id), table().store
    match, summary = timeline.match, store.history.summary(game_id)
    if not (match.state.over and summary["over"]):
        raise Unfinished("sheet_unfinished", "This game is not over yet. Its score sheet comes at the end.")
    words = Wording(language, match.game, store.settings.names)
    with trying(match.game.id):
        contents = score_sheet.contents(match, timeline.states(), words)
    return contents | {
        "game": summary,
        "title": summary["title"] if summary["titled"] else languages.title_of(match.game),
        "seats": sorted(match.state.seats, key=lambda seat: summary["ranks"][seat]),
        "date": summary["date_sure"] and datetime.fromtimestamp(summary["started"], UTC),
    }
