"""The emulators against the manuals and the bare libraries, with none of our drivers between."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from adafruit_pn532.i2c import PN532_I2C
from adafruit_pn532.spi import PN532_SPI
from adafruit_pn532.uart import PN532_UART
from gpiozero import MCP3008, PWMOutputDevice
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.clock import RigClock
from firmware.emulators import EmulatedPN532
from firmware.emulators.wires import I2CWire, SerialWire, SPIWire
from firmware.reader import frames
from tests.firmware.harness import A

ROOT = Path(__file__).parents[2]
WAKE = "55 55 00 00 00 "
ACK = "00 00 ff 00 ff 00"
VERSION = "00 00 ff 02 fe d4 02 2a 00"
SET_UP = "00 00 ff 03 fd d4 14 01 17 00"
POLL = "00 00 ff 04 fc d4 4a 01 00 e1 00"


def exchange(chip, sent, seconds=0):
    chip.hear(bytes.fromhex(sent))
    return [frame.hex(" ") for frame in iter(lambda: chip.speak(seconds), b"")]


def test_the_frames_are_the_chips_byte_for_byte():
    chip = EmulatedPN532()
    assert exchange(chip, VERSION) == []
    assert exchange(chip, WAKE + SET_UP) == [ACK, "00 00 ff 02 fe d5 15 16 00"]
    assert exchange(chip, VERSION) == [ACK, "00 00 ff 06 fa d5 03 32 01 06 07 e8 00"]
    assert exchange(chip, VERSION.replace("2a", "2b")) == []
    assert exchange(chip, "00 00 ff 02 fe d4 01 2b 00") == [ACK, "00 00 ff 01 ff 7f 81 00"]
    assert exchange(chip, POLL) == [ACK]
    chip.place("04010203040506")
    assert exchange(chip, "") == ["00 00 ff 0f f1 d5 4b 01 01 00 44 00 07 04 01 02 03 04 05 06 7a 00"]


def test_a_poll_ends_with_an_ack_or_when_its_retries_run_out():
    chip = EmulatedPN532()
    exchange(chip, WAKE + SET_UP + POLL + ACK)
    chip.place(A)
    assert exchange(chip, "") == []
    chip.remove(A)
    exchange(chip, "00 00 ff 06 fa d4 32 05 ff 01 01 f4 00")
    assert exchange(chip, POLL, 0.1) == [ACK, "00 00 ff 03 fd d5 4b 00 e0 00"]


class OwnClock(RigClock):
    """For a test that is itself the host."""

    time = 0.0

    def now(self):
        return self.time

    def sleep(self, seconds, wake=None):
        self.time += seconds


def chip_with_a_tag(**options):
    chip = EmulatedPN532(clock=OwnClock(), **options)
    exchange(chip, WAKE + SET_UP, 0.1)
    chip.place(A)
    return chip


def answer_time(chip):
    began = chip.clock.now()
    chip.hear(bytes.fromhex(POLL))
    assert [len(chip.speak(10)), len(chip.speak(10))] == [6, 22]
    return chip.clock.now() - began


def test_wire_time_holds_an_answer_back_for_its_bytes_and_the_tags_selection():
    assert answer_time(chip_with_a_tag(wire_time=True)) == pytest.approx(39 * 10 / 115200 + 0.021, abs=1e-5)


def test_the_selection_jitters_by_the_seed():
    first, again, other = (
        [answer_time(chip) for _ in range(100)]
        for chip in (chip_with_a_tag(seed=seed, selection=(0.02, 0.15)) for seed in (1, 1, 2))
    )
    assert first == again != other
    assert 0.02 <= min(first) < 0.03 and 0.14 < max(first) <= 0.15


@pytest.mark.parametrize("selection", [-1, (0.2, 0.1), float("nan")])
def test_an_impossible_selection_is_refused(selection):
    with pytest.raises(ValueError, match="selection must be"):
        EmulatedPN532(selection=selection)


@pytest.mark.parametrize(("sent", "heard"), [(ACK, 0), (VERSION, 2)], ids=["an ACK", "a command"])
def test_a_selection_in_progress_is_aborted(sent, heard):
    chip = chip_with_a_tag(selection=0.1)
    assert exchange(chip, POLL, 0.09) == [ACK]
    assert len(exchange(chip, sent, 10)) == heard
    assert chip.sightings[A] == 0


def test_a_tag_must_stay_in_the_field_for_its_whole_selection():
    chip = chip_with_a_tag(selection=0.1)
    assert exchange(chip, POLL, 0.09) == [ACK]
    chip.contact(A, False)
    chip.contact(A, True)
    assert exchange(chip, "", 0.09) == []
    assert len(exchange(chip, "", 0.02)) == 1


def test_libnfc_lists_the_tags_on_it(bench):
    if not shutil.which("nfc-list") and not os.environ.get("CI"):
        pytest.skip("nfc-list is not installed: it is in Debian's libnfc-bin")
    bench.reader.selection = 0.021
    bench.place(A)
    bench.place("1A2B3C4D")
    only_the_bench = {
        "LIBNFC_DEVICE": f"pn532_uart:{bench.serial_port()}",
        "LIBNFC_AUTO_SCAN": "false",
        "LIBNFC_INTRUSIVE_SCAN": "false",
    }
    listed = subprocess.run(
        ["nfc-list", "-t", "1"], env=os.environ | only_the_bench, capture_output=True, text=True, check=True
    )
    uids = ["".join(uid.split()).upper() for uid in re.findall(r"UID \(NFCID1\):(.*)", listed.stdout)]
    assert (sorted(uids), listed.stderr) == ([A, "1A2B3C4D"], "")


@pytest.mark.parametrize(
    "connect",
    [
        lambda chip: PN532_UART(SerialWire(chip)),
        lambda chip: PN532_SPI(wire := SPIWire(chip), wire.select),
        lambda chip: PN532_I2C(I2CWire(chip)),
    ],
    ids=["uart", "spi", "i2c"],
)
def test_adafruits_driver_reads_a_tag_with_no_help(connect):
    chip = EmulatedPN532()
    driver = connect(chip)
    assert driver.firmware_version == (0x32, 1, 6, 7)
    assert driver.read_passive_target(timeout=0.1) is None
    chip.place(A)
    assert driver.read_passive_target() == bytes.fromhex(A)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.binary(max_size=9), st.binary(min_size=1, max_size=40))), st.integers(1, 30))
def test_frames_are_found_in_noise_however_the_stream_is_cut(parts, size):
    stream = b"".join(noise.replace(b"\xff", b"") + frames.wrap(data) for noise, data in parts)
    buffer, found = bytearray(), []
    for start in range(0, len(stream), size):
        buffer += stream[start : start + size]
        while frame := frames.take(buffer):
            found.append(frame)
    assert [frames.unwrap(frame) for frame in found] == [data for _, data in parts]


@pytest.mark.parametrize(("select", "counts"), [(7, 612), (8, 0)])
def test_the_adc_answers_gpiozero_on_its_own_select_line_only(bench, select, counts):
    bench.adc.bias[2] = 100
    with MCP3008(2, select_pin=select, pin_factory=bench.pins) as channel:
        assert channel.raw_value == pytest.approx(counts, abs=8)


def test_nothing_that_the_bench_records_grows_for_ever(bench):
    with PWMOutputDevice(bench.plan.buzzer, pin_factory=bench.pins) as buzzer:
        for hertz in range(1, 2001):
            buzzer.frequency, buzzer.value, buzzer.value = hertz, 0.5, 0
        assert max(len(buzzer.pin.states), len(bench.tones)) <= 256
    assert (bench.tones.count, bench.tones.since(1998)) == (2000, [1999, 2000])


def test_a_tap_that_no_reader_sees_ends(bench):
    bench.patience = 0.05
    assert not bench.tap(A)
