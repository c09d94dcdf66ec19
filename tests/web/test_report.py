"""The report that a builder sends: what it holds, and what it must not."""

import json
import os
import sys
from importlib import metadata

import pytest

from companion.cli import main
from firmware.emulators import Bench, replay_traffic
from firmware.readings import TagCame
from tests.support.plays import board, draws
from tests.support.rigged import Rigged
from tests.support.served import KEY, Served, command

A, B = "04A1A2A3A4A5A6", "04B1B2B3B4B5B6"
NAMES = ("Northwestern", "Southeastern")
needs_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def came(report):
    return [reading.uid for reading in replay_traffic(report) if isinstance(reading, TagCame)]


def codes(report):
    return [finding["message"]["code"] for finding in report["findings"]]


def test_it_takes_the_key_and_holds_the_rig_and_traffic_that_replays(rigged):
    assert rigged.request("GET", "/api/report", key=False).status == 401
    rigged.tap(A, B)
    report = rigged.get("/api/report")
    assert report["versions"]["gpiozero"] == metadata.version("gpiozero")
    assert (report["bus"], report["plan"]["buttons"]) == ("uart", dict(rigged.bench.plan.buttons))
    assert report["board"]["platform"]
    assert {"reader_timed", "tag_read", "pins_ok"} <= set(codes(report))
    assert came(report) == [A, B]


def test_it_is_the_same_whichever_goblins_are_hidden(tmp_path):
    def report(goblin, channel):
        with Rigged(tmp_path / goblin) as table:
            table.new_game("kobolde", NAMES, [*board([goblin] * 16), *draws(3, 9)])
            table.bench.place(A, channel)
            table.wait(lambda state: state["notice"])
            found = table.get("/api/report")
        # Timing differs from run to run. Of the traffic, that leaves its tags.
        findings = [each for each in found["findings"] if each["part"] != "reader"]
        return found | {"traffic": came(found), "findings": findings}

    one = report("red", 0)
    assert one["traffic"] == [A]
    assert one == report("yellow", 2)


@needs_terminal
@pytest.mark.slow
def test_the_command_asks_the_running_table_and_saves_no_key_token_or_name(tmp_path, capsys):
    with Bench() as bench, Served(tmp_path / "data", "--reader", f"uart:{bench.serial_port()}") as table:
        table.wait(lambda state: state["parts"].get("reader", True) is None)
        table.new_game("tutankhamun", NAMES, mode="quick")
        table.put(f"/api/tags/{A}", {"piece": "tutankhamun/6a"})
        bench.place(A)
        table.wait(lambda state: state["notice"] or state["played"])
        assert main(["report", str(tmp_path), "--data", str(table.data)]) == 0
        token = json.loads((table.data / "running.json").read_bytes())["token"]
    text = (tmp_path / "boardside-report.json").read_text()
    assert "boardside-report.json" in capsys.readouterr().out
    for secret in (KEY, token, *NAMES):
        assert secret not in text and secret.encode().hex() not in text.lower()
    assert came(json.loads(text)) == [A]


@needs_terminal
def test_with_no_table_the_command_watches_the_rig_itself(tmp_path):
    with Bench() as bench:
        bench.place(A)
        flags = [
            "--voice",
            "none",
            "--reader",
            f"uart:{bench.serial_port()}",
            "--seconds",
            "0.3",
            "--data",
            str(tmp_path),
        ]
        assert main(["report", str(tmp_path / "mine.json"), *flags]) == 0
    assert came(json.loads((tmp_path / "mine.json").read_text())) == [A]


def test_a_reader_that_is_not_there_makes_a_report_too(tmp_path):
    flags = [
        "--voice",
        "none",
        "--reader",
        f"uart:{tmp_path / 'port'}",
        "--seconds",
        "0",
        "--data",
        str(tmp_path),
    ]
    assert main(["report", str(tmp_path / "mine.json"), *flags]) == 0
    assert "port_missing" in codes(json.loads((tmp_path / "mine.json").read_text()))


@pytest.mark.parametrize(("name", "said"), [("mine.json", "exists already"), ("no/file", "no directory")])
def test_the_command_overwrites_nothing_and_says_so_before_it_watches(tmp_path, capsys, name, said):
    (tmp_path / "mine.json").write_text("mine")
    assert main(["report", str(tmp_path / name), "--reader", "sim", "--data", str(tmp_path)]) == 1
    printed = capsys.readouterr()
    assert (printed.out, said in printed.err, (tmp_path / "mine.json").read_text()) == ("", True, "mine")


def test_a_plug_in_that_does_not_load_is_named(tmp_path):
    (about := tmp_path / "marbles-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: marbles\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[boardside.games]\nmarbles = no_marbles:GAME\n")
    done = command(
        "report",
        tmp_path / "mine.json",
        "--data",
        tmp_path,
        "--seconds",
        0,
        "--reader",
        "none",
        "--pins",
        "none",
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
    )
    finding = json.loads((tmp_path / "mine.json").read_text())["findings"][-1]
    assert (finding["part"], finding["status"], "marbles" in finding["message"]["text"]) == (
        "games",
        "fault",
        True,
    )
    assert finding["message"]["text"] in done.stdout
