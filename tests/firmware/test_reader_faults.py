"""The ways in which users of the PN532 have seen it fail."""

import os

import pytest

from firmware.emulators import Bench, SteppedClock
from firmware.reader import frames
from firmware.reader.presence import is_random
from firmware.readings import TagCame, TagLeft
from tests.firmware.harness import A, B, running

STEPPED = True
BACK_WITHIN = 3.0


def answer(hexadecimal):
    return frames.wrap(bytes.fromhex(hexadecimal))


def mend(run):
    run.bench.reader.brown_out()
    run.bench.reader.silent = False
    mended = run.bench.clock.now()
    run.wait_for("reader")
    assert run.bench.clock.now() - mended < BACK_WITHIN or not isinstance(run.bench.clock, SteppedClock)


def test_a_reader_that_stops_answering_is_offline_and_then_back(start, bench, connection):
    run = start(connection)
    run.wait_for("reader")
    bench.reader.silent = True
    run.wait_for("reader", "reader_offline")
    assert "reader is offline" in run.fault("reader").text
    mend(run)
    bench.tap(A)
    assert run.tags == [TagCame(A), TagLeft(A)]


def test_a_tag_that_rests_through_an_outage_is_not_read_again(start, bench, connection):
    run = start(connection)
    bench.place(A)
    run.until(lambda: run.came)
    bench.reader.silent = True
    run.wait_for("reader", "reader_offline")
    mend(run)
    run.polls_pass(10)
    assert run.tags == [TagCame(A)]


def test_a_tag_that_left_during_an_outage_is_seen_to_have_left(run):
    run.bench.place(A)
    run.until(lambda: run.came)
    run.bench.reader.silent = True
    run.wait_for("reader", "reader_offline")
    run.bench.remove(A)
    mend(run)
    assert run.until(lambda: run.of(TagLeft)) == [TagLeft(A)]


def test_a_reader_that_fell_asleep_is_reported_woken_and_set_up_again(start, bench):
    run = start()
    bench.tap(B)
    run.until(lambda: bench.reader.listening)
    bench.reader.brown_out()
    bench.place(A)
    run.until(lambda: A in run.came, BACK_WITHIN)
    assert run.story("reader")[-2:] == ["reader_offline", "ok"]


@pytest.mark.parametrize("asleep", [True, False], ids=["asleep", "deaf"])
def test_a_brown_out_loses_no_tap_and_repeats_none(start, bench, connection, asleep):
    run = start(connection)
    run.wait_for("reader")
    bench.reader.brown_out(asleep=asleep)
    bench.place(A)
    run.until(lambda: run.came, BACK_WITHIN)
    bench.reader.brown_out(asleep=asleep)
    seen = bench.reader.sightings[A]
    run.until(lambda: bench.reader.sightings[A] > seen + 5)
    assert run.tags == [TagCame(A)]


def test_a_reader_that_is_silent_for_good_is_to_be_power_cycled_and_the_buttons_work_on(run):
    run.bench.reader.silent = True
    run.wait_for("reader", "reader_dead")
    run.bench.click("undo")
    assert run.story("reader") == ["ok", "reader_offline", "reader_dead"]
    assert "Power-cycle" in run.fault("reader").text
    assert run.presses == [("undo", "down"), ("undo", "up")]


def test_a_start_with_no_reader_names_the_causes_once_and_finds_it_later(start, bench, connection):
    bench.reader.silent = True
    run = start(connection)
    run.until(lambda: run.story("reader"))
    assert "mode switches" in run.fault("reader").text
    mend(run)
    assert len(run.story("reader")) == 2
    assert bench.tap(A)


def test_an_adapter_may_be_plugged_in_late_pulled_out_and_plugged_in_again(start, tmp_path, real_time):
    port = tmp_path / "ttyUSB0"
    run = start(f"uart:{port}")
    for uid in (A, B):
        run.wait_for("reader", "port_missing")
        with Bench() as adapter:
            port.symlink_to(adapter.serial_port())
            run.until(lambda: run.story("reader")[-1] == "ok", BACK_WITHIN)
            adapter.tap(uid)
            port.unlink()
    assert run.came == [A, B]


def test_a_port_that_another_program_has_is_left_alone(start, bench, real_time):
    first = start("pty")
    first.wait_for("reader")
    with running(bench, "pty", "none") as second:
        second.wait_for("reader", "port_busy")
        bench.tap(A)
    assert (first.came, second.came) == ([A], [])


def test_a_file_that_is_no_serial_port_is_named_and_not_written_to(start, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    start(f"uart:{notes}").wait_for("reader", "port_unusable")
    assert notes.read_text() == "mine"


def test_a_tap_is_read_though_noise_comes_in_place_of_every_ack(start, bench, connection):
    bench.reader.garbled_acks = 10**6
    run = start(connection)
    bench.tap(A)
    assert run.tags == [TagCame(A), TagLeft(A)]
    assert run.story("reader") == ["ok"]


def test_a_read_whose_rest_never_comes_ends(start, bench, connection):
    run = start(connection)
    run.wait_for("reader")
    bench.reader.cut_answers = 3
    assert bench.tap(A)
    assert run.tags == [TagCame(A), TagLeft(A)]


def test_endless_noise_is_named_and_does_not_hold_the_reader(start, real_time):
    master, slave = os.openpty()
    os.set_blocking(master, False)
    run = start(f"uart:{os.ttyname(slave)}")

    def babble():
        os.write(master, b"raspberrypi login: ")
        return "reader_garbled" in run.story("reader")

    run.until(babble)
    run.rig.close()
    os.close(master)
    os.close(slave)
    assert "serial console" in next(each.fault.text for each in run.readings if "garbled" in repr(each))


def test_an_empty_answer_is_no_tag_and_no_error(start, bench, connection):
    bench.reader.script.extend([bytes.fromhex("00 00 FF 03 FD D5 4B 00 E0 00")] * 10)
    run = start(connection)
    run.until(lambda: not bench.reader.script)
    run.wait_for("reader")
    assert (run.tags, run.story("reader")) == ([], ["ok"])
    assert bench.reader.commands[frames.GET_FIRMWARE_VERSION] == 1


@pytest.mark.parametrize(
    "frame",
    [
        answer("D5 4B 01 01 00 44 00 07 04 A1 A2 A3"),
        answer("D5 4B 01 01 00 44 00 00"),
        answer("D5 4B 01 01"),
        answer("D5 4B"),
        answer("D5 03 32 01 06 07"),
        answer("7F"),
        answer(f"D5 4B 01 01 00 44 00 07 {B}").replace(b"\xb3", b"\xb2"),
        b"\xff" * 40,
    ],
    ids=["short UID", "no UID", "short frame", "no data", "other command", "error", "flipped bit", "noise"],
)
def test_a_bad_frame_gives_no_tag_and_costs_no_tap(start, bench, connection, frame):
    bench.reader.script.append(frame)
    run = start(connection)
    bench.tap(A)
    assert run.tags == [TagCame(A), TagLeft(A)]


def test_a_tag_that_answers_just_as_its_poll_is_given_up_is_read(run):
    run.bench.reader.late_answers.append(answer(f"D5 4B 01 01 00 44 00 07 {A}"))
    assert run.until(lambda: run.came) == [A]


def test_a_resting_tag_that_answers_every_second_poll_is_one_reading(start, bench, connection):
    bench.reader.skips_resting = True
    run = start(connection)
    bench.place(A)
    run.polls_pass(30)
    assert run.tags == [TagCame(A)]


def test_a_phone_is_one_reading_a_tap_with_a_uid_that_is_known_for_random(run):
    run.bench.place(Bench.PHONE)
    run.until(lambda: run.bench.reader.sightings[Bench.PHONE] > 20)
    run.bench.remove(Bench.PHONE)
    run.bench.tap(Bench.PHONE)
    first, second = run.came
    assert first != second
    assert is_random(first) and is_random(second) and not is_random(A)
    assert run.tags == [TagCame(first), TagLeft(first), TagCame(second), TagLeft(second)]


def test_two_tags_in_the_field_count_once_each(start, bench, connection):
    run = start(connection)
    bench.place(A)
    bench.place(B)
    run.polls_pass(40)
    bench.remove(A)
    bench.remove(B)
    run.until(lambda: len(run.of(TagLeft)) == 2)
    assert sorted(run.came) == [A, B]


def test_the_doctor_asks_a_clone_that_sees_nothing_for_a_real_tag(run):
    def finding():
        return next(each for each in run.rig.examine(False).findings if each.part == "tag")

    run.bench.reader.blind = True
    run.bench.place(A)
    run.polls_pass(2)
    assert (finding().status, finding().message.code) == ("waiting", "tag_wanted")
    run.bench.reader.blind = False
    run.until(lambda: run.came)
    assert (finding().status, finding().message.params) == ("ok", {"uid": A})


@pytest.mark.parametrize("after", [0, 0.1, 1.2], ids=["in the set-up", "in a poll", "as it ends"])
@pytest.mark.parametrize("errors", [1, 30, 300])
def test_errors_on_i2c_are_got_over_and_the_doctor_advises_uart(start, bench, errors, after):
    run = start("sim:i2c")
    run.wait_for("reader")
    bench.clock.run(after)
    assert "fault" not in [each.status for each in run.rig.examine(False).findings]
    bench.reader.i2c_errors = errors
    assert bench.tap(A)
    assert run.came == run.taps == [A]
    assert [
        "UART" in each.message.text for each in run.rig.examine(False).findings if each.status == "fault"
    ] == [True]


def test_an_answer_that_the_host_could_not_read_is_no_sighting_and_no_empty_field(start, bench):
    run = start("sim:i2c")
    run.wait_for("reader")
    bench.clock.run(0.1)
    bench.reader.i2c_errors = 10**6
    assert not bench.tap(A)
    assert (run.came, run.story("reader")[:2]) == ([], ["ok", "reader_offline"])
