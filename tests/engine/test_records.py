import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine import Illegal, Malformed, Record, Refusal
from companion.games import replay
from tests.support.fuzz import SEEDED, records
from tests.support.plays import board, draws, game, lay, moves, step
from tests.support.served import command

RECORD = {
    "game": "tutankhamun",
    "players": ["Nörth", "Юг"],
    "actions": [*lay("1a 2b 2b 8a"), *moves(1, 2, 3)],
}
TEXT = json.dumps(RECORD, indent=1, ensure_ascii=False)


def read(data):
    return replay(Record.read(data))


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\n\n").encode(),
        f"Our game; Sunday\n\n{TEXT}".encode(),
        TEXT.upper().replace("NÖRTH", "Nörth").replace("ЮГ", "Юг").encode(),
    ],
)
def test_a_record_as_people_save_it(data):
    match = read(data)
    assert (match.state.scores, match.record) == ((24, 25), read(TEXT.encode()).record)


def changed(**fields):
    return json.dumps(RECORD | fields).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not JSON"),
        (b"[]", "must be an object"),
        (TEXT.encode()[:-9], "line"),
        ('{"game": "é"}'.encode("cp1252"), "Save the file as UTF-8"),
        (b'{"game": 1, "GAME": 2}', "given twice"),
        (b"[" * 100_000, "nested deeper than 16"),
        (b'"\\' * 400_000, "not JSON"),
        (b" " * 1_048_577, "1 MB"),
        (b'{"format": ' + b"1" * 5000 + b"}", "18 digits"),
        (changed(format=2), "Upgrade"),
        (changed(format=True), "whole number"),
        (changed(game="chess"), "tutankhamun, kobolde"),
        (changed(players=["North"]), "from 2 to 6"),
        (changed(players=["North", " "]), "1 to 100"),
        (changed(players=["North", "x" * 101]), "1 to 100"),
        (changed(players=["North", "\ud800"]), "not valid Unicode"),
        (changed(options={"start_scor": 3}), "start_scor"),
        (changed(options={"start_score": 100}), "1 to 99"),
        (changed(options={"mode": "quick"}, bots=["easy", None], actions=[]), "laid mode"),
        (changed(actions=[{"type": "pass"}] * 10_001), "10000"),
        (changed(actions=[{"type": "start"}, {"type": "move"}]), "Action 2: action needs the field to"),
        (changed(actions=[{"type": "move", "to": 1.5}]), "Action 1: to must be a whole number"),
        (changed(actions=[{"type": "jump"}]), "Action 1: type cannot be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_record_names_the_cause(data, cause):
    with pytest.raises(Malformed, match=cause):
        read(data)


def test_an_illegal_action_is_another_error():
    with pytest.raises(Illegal, match="Action 9: That tile has left"):
        read(changed(actions=RECORD["actions"] + moves(1)))


@pytest.mark.slow
@SEEDED
@given(st.one_of(st.binary(), records.map(lambda record: json.dumps(record).encode())))
def test_any_bytes_give_a_game_or_a_sentence(data):
    try:
        told = json.dumps(read(data).view())
    except Refusal as refusal:
        told = str(refusal)
    assert told.encode()


def test_replay_tells_the_game(tmp_path):
    (path := tmp_path / "game.json").write_bytes(changed(players=["\x1b[2JNörth\n", "South"]))
    told = command("replay", path).stdout
    assert "\\x1b[2JNörth\\n, South tie for first with 1 tile, and score 1 each." in told
    assert "\x1b" not in told
    assert "N\\xf6rth" in command("replay", path, env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout
    state = json.loads(command("replay", "-", "--json", input=TEXT).stdout)
    assert (state["scores"], state["asks"], state["to_act"], state["over"]) == ([24, 25], "move", 1, False)


def test_replay_keeps_a_secret():
    record = game("kobolde", [*board(), *draws(3, 2), step(1, "red"), step(4, "blue")]).record
    told = command("replay", "-", input=json.dumps(record.json())).stdout
    assert "North moves to section 1" in told
    assert "green" not in told


@pytest.mark.parametrize("name", ["replay", "analyse"])
def test_a_bad_file_is_one_line(tmp_path, name):
    (path := tmp_path / "game.json").write_bytes(changed(actions=moves(1)))
    for file, cause in (path, "Action 1: That is not asked now"), (tmp_path / "none", "No such file"):
        done = command(name, file)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert cause in done.stderr
