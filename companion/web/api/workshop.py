"""Tags, names, the board, the guided tasks and the doctor."""

from dataclasses import replace
from typing import Any, cast

from flask import Blueprint, Response, request

from companion.engine import Line, Malformed, Message, fields
from companion.exports import file_kinds, tag_list
from companion.games import GAMES
from companion.sensors import uids
from companion.sensors.commands import PowerOff, Save, Say, Tell
from companion.sensors.reader.sensor import ADAPTER
from companion.sensors.reader.tags import to_enrol, unsure
from companion.sensors.situation import refusal_of
from companion.settings import Look, Settings
from companion.store.errors import NotFound
from companion.table import doctor, pieces, setups
from companion.web.context import body, change, change_settings, document, download, needs_key, number, table
from firmware.reader.adapters import find_adapter
from firmware.reader.part import UseAdapter
from firmware.readings import Fault
from firmware.report import make_report

routes = Blueprint("workshop", __name__, url_prefix="/api")


@routes.get("/tags")
def tags() -> dict[str, Any]:
    known = table().situation
    laid = known.match.laid_tags() if known.match else {}
    found: list[dict[str, Any]] = []
    for uid, piece in sorted(known.tags.items()):
        found.append({"uid": uid, "piece": piece, "laid": laid.get(uid)})
        if fault := uids.fault_of(uid, known.tags):
            found[-1]["fault"] = fault.json()
    return {"tags": found}


@routes.put("/tags/<uid>")
def enrol(uid: str) -> Response:
    tag, running = {uids.read("uid", uid): body({"piece": pieces.piece})["piece"]}, table()

    def take() -> None:
        known, notice = running.store.tags, running.feed.state["notice"]
        new = to_enrol(known, tag)
        running.obey([Save(tags=new)])
        if notice and notice["params"].get("tag") in new:  # it was just tapped
            running.obey([Tell(None)])
        elif unsure(known, new):
            running.obey([Tell(uids.UNSURE)])

    return change(take)


@routes.delete("/tags/<uid>")
def forget(uid: str) -> Response:
    known = table().store.tags
    if (uid := uids.enrolled_as(fields.uid("uid", uid), known)) not in known:
        raise NotFound("no_such_tag", "That tag is not enrolled.")
    return change(table().obey, [Save(tags={uid: None})])


@routes.get("/tags.csv")
def export_tags() -> Response:
    return download(tag_list.write_tags(table().store.tags), "text/csv", "boardside-tags.csv")


@routes.post("/tags.csv")
def import_tags() -> dict[str, Any]:
    running, store = table(), table().store
    with file_kinds.expecting(file_kinds.TAGS, request.get_data()):
        found = tag_list.read_tags(request.get_data(), store.tags)
    preview = number("preview", 0, 0, 1)

    def take() -> dict[str, Any]:
        known, new = store.tags, to_enrol(store.tags, found)
        if not preview:
            running.obey([Save(tags=new)])
        changed = [
            {"uid": uid, "was": known[uid], "piece": piece}
            for uid, piece in new.items()
            if known.get(uid, piece) != piece
        ]
        answer: dict[str, Any] = {"imported": len(new), **({"changed": changed} if changed else {})}
        if doubted := [{"uid": uid, "piece": new[uid]} for uid in unsure(known, new)]:
            answer |= {"unsure": doubted, "warning": uids.UNSURE.json()}
        return answer

    return running.ask(take)


@routes.put("/names/<path:piece>")
def name(piece: str) -> Response:
    piece = pieces.piece("piece", piece)
    look = cast(Look, body({"name?": fields.label, "icon?": pieces.icon}))
    return change_settings(lambda settings: setups.with_look(settings, piece, look))


@routes.put("/boards/<game_id>")
def board(game_id: str) -> Response:
    game, given = GAMES[fields.one_of(GAMES)("game", game_id)], document()
    return change_settings(lambda settings: setups.with_board(settings, game, given))


@routes.put("/settings")
def settings() -> Response:
    found = body(Settings.shape("verdict_delay_ms", "language", "talk", "volume", "checklist"))
    if not found:
        raise Malformed("no_setting", "Give at least one of verdict_delay_ms, language, talk and volume.")
    return change_settings(lambda old: replace(old, **found))


@routes.post("/reader")
def find_reader() -> Response:
    """The only way in which a port that nobody has named is written to."""
    if table().situation.works("reader"):
        return change(lambda: None)
    try:
        identity = find_adapter()
    except Fault as fault:
        raise refusal_of(fault) from None
    table().rig.send(UseAdapter(identity))  # it may be the same one, which the rig has given up
    return change_settings(lambda settings: settings.put(ADAPTER, identity))


@routes.post("/voice/test")
def test_voice() -> Response:
    line = Line(Message("say_test", "This is Boardside. One, two, three: can you hear me?"))
    return change(table().obey, [Say([line], cuts=True)])


@routes.post("/power-off")
def power_off() -> Response:
    return change(table().obey, [PowerOff()])


@routes.post("/workshop")
def begin() -> Response:
    return change(table().open_task, document())


@routes.post("/workshop/<any(back, skip, stop):step>")
def steer(step: str) -> Response:
    return change(table().steer_task, step)


@routes.get("/doctor")
@needs_key
def examine() -> doctor.Diagnosis:
    return doctor.of_table(table())


@routes.get("/report")
@needs_key
def report() -> Response:
    data = make_report(table().rig, examine()["findings"])
    return download(data, "application/json", "boardside-report.json")
