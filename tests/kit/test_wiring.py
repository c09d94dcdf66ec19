"""The plan, the guide and the diagrams agree, and the wires harm nothing."""

import re
import shutil
import subprocess
import sys
from html import unescape
from queue import SimpleQueue
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.emulators import Bench
from firmware.readings import ButtonChanged
from firmware.rig import Rig
from wiring import console
from wiring.breadboard import wire_holes
from wiring.draw import DEALING_PAD, DIAGRAMS, GUIDE, pin_tables, render, sources
from wiring.hazards import hazards
from wiring.header import HEADER, place_of
from wiring.plan import make_plan
from wiring.rig import BACK_SUPPLY, PI, READER, End, Wire, on_header, rig, tray_wires

PLAN = make_plan()
SOURCES = sources(PLAN)
STALE = "Run `python -m wiring.draw`."

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


def wires_of(plan):
    return [wire for group in rig(plan).values() for wire in group]


def moved(old, new):
    return [w._replace(start=on_header(new)) if w.start == on_header(old) else w for w in wires_of(PLAN)]


def words_in(picture):
    return sorted(unescape(words).strip() for words in re.findall(r">([^<]+)</text>", picture))


def test_the_header_is_the_one_that_gpiozero_knows():
    pins = MockFactory().board_info.headers["J8"].pins
    assert {place: pin.name for place, pin in pins.items()} == HEADER


@pytest.mark.parametrize("name", SOURCES)
def test_the_diagram_shows_the_plan(name):
    assert (DIAGRAMS / name).read_text("utf-8") == SOURCES[name], STALE


@needs_graphviz
@pytest.mark.parametrize("source", sorted(DIAGRAMS.glob("*.yml")), ids=lambda path: path.stem)
def test_the_wireviz_picture_shows_its_source(source):
    """Each wire bears its two ends in words, which, unlike the layout, every Graphviz draws alike."""
    stored = source.with_suffix(".svg").read_text("utf-8")
    assert words_in(stored) == words_in(render(source.read_text("utf-8"))) != [], STALE


def test_the_firmware_hears_each_button_on_the_pin_that_both_guides_name():
    places = re.findall(r"\| Button “(\w+)” \| (\d+) \| (\d+) \|", GUIDE.read_text("utf-8"))
    assert [HEADER[int(ground)] for _, _, ground in places] == ["GND"] * 6
    rows = [(HEADER[int(place)].removeprefix("GPIO"), name) for name, place, _ in places]
    assert re.findall(r"\| GPIO(\d+) \| \w+ \| Button “(\w+)”", DEALING_PAD.read_text("utf-8")) == rows
    readings = SimpleQueue()
    with Bench() as bench, Rig(make_plan(), readings.put, reader="none", pins="mock", bench=bench):
        for pin, name in rows:
            bench.pins.pin(int(pin)).wait_until_read(1e-9, 30)
            bench.pins.pin(int(pin)).ground(True)
            while getattr(reading := readings.get(timeout=30), "change", None) != "down":
                pass
            assert reading == ButtonChanged(name, "down")


def test_the_consoles_header_is_drawn_as_it_lies_in_the_case():
    texts = [text for text in ElementTree.fromstring(SOURCES["console-header.svg"]) if text.get("x")]
    at = {text.text: (float(text.get("x")), float(text.get("y"))) for text in texts}
    assert at["USB sockets"][0] < at["39"][0] < at["1"][0] == at["2"][0] < at["SD card"][0]
    assert at["1"][1] < at["2"][1]
    assert at["LED, long leg"][0] == at["22"][0]
    assert {float(text.get("x")) for text in texts if "5 V" in str(text.text)} == {at["2"][0], at["4"][0]}


def test_a_changed_pin_changes_every_place_that_shows_it():
    plan = make_plan({"buttons": {"red": 4}})
    changed = {name for name, text in sources(plan).items() if text != SOURCES[name]}
    assert changed == {
        "console-header.svg",
        "header.svg",
        "breadboard-1.svg",
        "breadboard-2.svg",
        "buttons.yml",
    }
    assert "| 7 | GPIO4 | pink | Button “red”" in pin_tables(plan)["pins of the controls"]


@pytest.mark.parametrize("reader", ["uart", "spi", "i2c", "none"])
def test_the_rig_is_safe_with_every_reader(reader):
    assert hazards(wires_of(make_plan({"reader": {"connection": reader}}))) == []


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.permutations([4, 5, 6, 12, 13, *range(16, 28)]), st.sampled_from(["uart", "spi", "i2c"]))
def test_an_owners_plan_is_wired_as_it_says(pins, reader):
    plan = make_plan(
        {
            "reader": {"connection": reader, "select": pins[0]},
            "signals": {"led": pins[1], "buzzer": pins[2]},
            "buttons": dict(zip(PLAN.buttons, pins[3:], strict=False)),
        }
    )
    assert hazards(wires_of(plan)) == hazards(console.header_wires(plan)) == []
    assert {on_header(place_of(pin)) for pin in plan.pins.values()} <= {w.start for w in wires_of(plan)}


def test_a_reader_on_five_volts_is_found():
    assert hazards(moved(1, 2)) == ["5 V can reach GPIO15.", "5 V can reach GPIO14."]


def test_five_volts_are_followed_through_the_rail_and_the_converter():
    assert "5 V can reach GPIO9." in hazards(moved(17, 4))


def test_the_tray_is_safe_with_no_pad_but_not_on_five_volts():
    wires = [*rig(PLAN)["reader"], *rig(PLAN)["buttons"], *tray_wires(PLAN)]
    assert hazards(wires) == []
    wrong = [w._replace(start=on_header(4)) if w.start == on_header(17) else w for w in wires]
    assert hazards(wrong) == ["5 V can reach GPIO2.", "5 V can reach GPIO3."]


def test_a_pin_that_is_used_twice_is_found():
    assert hazards(moved(13, 11)) == ["GPIO17 (pin 11) is used 2 times."]


def test_a_short_is_found():
    short = Wire(on_header(25), BACK_SUPPLY, "black")
    assert hazards([*wires_of(PLAN), short]) == ["3V3 is wired straight to GND."]


def test_the_serial_wires_are_crossed():
    to_reader = {wire.end: wire.start for wire in rig(PLAN)["reader"]}
    assert to_reader[End(READER, "RXD (SCL)")] == End(PI, "8")  # the Pi's TXD


def test_the_hat_has_a_keyed_socket_for_the_wand_the_tray_and_the_buzzer():
    """Grove's outer wire is the host's RX, its SCL, or the one signal of a module."""
    assert {lead.socket: lead.terminals for lead in console.leads(PLAN)} == {
        "UART": ("GND", "VCC", "RXD (SCL)", "TXD (SDA)"),
        "I2C": ("GND", "3V3", "SDA", "SCL"),
        "PWM": (None, None, None, "SIG"),
    }


def test_a_part_on_other_pins_gets_no_socket():
    plan = make_plan({"reader": {"connection": "spi"}, "signals": {"buzzer": 4}})
    assert [lead.socket for lead in console.leads(plan)] == ["I2C"]


def test_no_wire_on_the_consoles_header_is_beside_five_volts_or_on_a_leads_signal():
    places = {int(wire.start.terminal) for wire in console.header_wires(PLAN)}
    signals = {name for names in console.SOCKETS.values() for name in names[2:]}
    assert (min(places) > 6, {HEADER[place] for place in places} & signals) == (True, set())


def test_legs_share_a_strip_of_the_breadboard_only_where_they_are_wired_together():
    holes = wire_holes(PLAN)
    sharing = {frozenset((a, b)) for a in holes for b in holes if a != b and holes[a] == holes[b]}
    assert sharing == {frozenset(w[:2]) for w in wires_of(PLAN) if w.start in holes and w.end in holes}


@needs_graphviz
def test_an_owner_gets_diagrams_of_their_own_or_their_mistake(tmp_path):
    def draw(text):
        (tmp_path / "pins.toml").write_text(text)
        command = [sys.executable, "-m", "wiring.draw", tmp_path / "pins.toml"]
        return subprocess.run(command, capture_output=True, text=True, cwd=GUIDE.parents[1])

    assert "signals.led: GPIO 40 cannot be used" in draw("signals.led = 40").stderr
    assert draw("signals.led = 26").returncode == 0
    assert "Pi:37:GPIO26" in words_in((tmp_path / "pins-diagrams/signals.svg").read_text("utf-8"))


@pytest.mark.parametrize("reader", ["spi", "i2c", "none"])
def test_the_tables_of_a_plan_with_no_grove_lead_still_give_the_wands_wires(reader):
    plan = make_plan(
        {"reader": {"connection": reader}, "tray": {"connection": "none"}, "signals": {"buzzer": 18}}
    )
    assert pin_tables(plan)["pins of the wand"] == pin_tables(PLAN)["pins of the wand"]
