"""The traffic that a report holds, and its replay."""

import json
import tracemalloc
from pathlib import Path

import pytest

from firmware.emulators import Bench, replay_traffic
from firmware.pad.part import WatchPad
from firmware.reader.part import Rest
from firmware.reader.traffic import TrafficLog
from firmware.reader.transports import Transport
from firmware.readings import AWAY, PartChanged, TagCame
from tests.firmware.harness import A, B, C, Running
from tests.firmware.test_emulators import OwnClock
from tests.firmware.test_timing import BUSES, SOME, hold, silence, started, sweep, wait

POLL = "0000ff04fcd44a0100e100"


def report_of(run):
    return json.loads(
        json.dumps({"bus": Transport.named(run.rig.reader, Path()).bus, "traffic": run.rig.traffic()})
    )


def gist(readings):
    return [
        (each.fault and each.fault.code)
        if isinstance(each, PartChanged)
        else (each, getattr(each, "away", 0) >= AWAY)
        for each in readings
    ]


def an_evening(run):
    hold(run, A, 0.4, then=1.5)
    hold(run, A, 0.4, then=0.1)
    run.bench.reader.garbled_acks = 2
    hold(run, B, 1, then=1)
    run.bench.place(C)
    wait(run, 0.5)
    silence(run)
    hold(run, C, 1.5, then=2)
    run.bench.reader.cut_answers = 1
    hold(run, B, 0.8, then=2)
    run.rig.send(Rest(True))
    hold(run, A, 2.5, then=1.5)


@sweep(selection=SOME, chip=["plain", "endless"], bus=BUSES)
def test_a_replay_gives_the_readings_that_the_rig_gave(bus, selection, chip):
    with started(selection, chip, bus) as run:
        an_evening(run)
        report = report_of(run)
    assert (run.taps, run.story("reader")) == ([A, A, B, C, B, A], ["ok", "reader_offline", "ok"])
    assert ["sent", POLL] in [entry[1:] for entry in report["traffic"]]
    assert gist(replay_traffic(report)) == gist(run.readings)


def test_a_replay_may_begin_anywhere_and_is_the_same_each_time():
    with started(0.021) as run:
        hold(run, A, 1, then=1)
        hold(run, B, 0.2, then=1)
        report = report_of(run)
    for start in range(100, 109, 2):
        first, again = (replay_traffic(report | {"traffic": report["traffic"][start:]}) for _ in range(2))
        comings = [(each.uid, each.away) for each in first if isinstance(each, TagCame)]
        assert (first, comings) == (again, [(A, 0), (B, float("inf"))])


def test_a_kept_report_of_a_card_that_wobbled_is_one_tap():
    report = json.loads((Path(__file__).parent / "reports/wobbling-card.json").read_text("utf-8"))
    replayed = Running(Bench(), readings=replay_traffic(report))
    assert len(replayed.came) > 1
    assert replayed.taps == [A]


def test_a_reader_that_never_answered_replays_as_such():
    traffic = [[time / 4, "error", "there is no port"] for time in range(8)]
    assert gist(replay_traffic({"bus": "uart", "traffic": traffic})) == ["reader_silent"]
    assert replay_traffic({"bus": None, "traffic": []}) == []


@pytest.mark.parametrize(
    "report",
    [
        {},
        {"bus": "usb", "traffic": [[0, "sent", POLL]]},
        {"bus": "uart", "traffic": [[0, "sent", "no hex"]]},
        {"bus": "uart", "traffic": [[0, "sent"]]},
        {"bus": "uart", "traffic": [[0, "sent", POLL], [1e9, "sent", POLL]]},
    ],
)
def test_a_bad_report_is_refused(report):
    with pytest.raises(ValueError, match="The report's"):
        replay_traffic(report)


@pytest.mark.slow
def test_a_resting_tag_does_not_flush_out_the_last_three_minutes():
    with started(0.005) as run:
        hold(run, B, 0.1, then=0.5)
        hold(run, A, 180)
        assert any(B.lower() in data for _, _, data in run.rig.traffic())


def test_the_log_is_bounded_in_memory_and_in_time():
    log = TrafficLog(clock := OwnClock())
    tracemalloc.start()
    for _ in range(5000):
        log.add("received", bytes(1000))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size < 2_000_000
    clock.sleep(10**6)
    log.add("sent", b"\x55")
    assert log.entries() == [[10**6, "sent", "55"], [10**6, "end", ""]]


def test_the_pad_and_the_buttons_leave_no_trace():
    def traffic(disc, button):
        with started(0.021, bus="sim:spi", pins="mock") as run:
            run.rig.send(WatchPad(True))
            run.bench.tap(A, disc)
            run.bench.click(button)
            assert run.channels == [disc]
            return run.rig.traffic()

    assert traffic(0, "red") == traffic(3, "blue")
