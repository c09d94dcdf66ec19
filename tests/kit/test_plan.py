"""The owner's settings: the same plan however they are saved, and each mistake named."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wiring.plan import MAX_CHARACTERS, PlanError, load_plan, make_plan, parse_plan

OWN = '[reader]\nconnection = "uart:/dev/ttyUSB0"\n\n[buttons]\nred = 4  # moved\n'
DEFAULT = make_plan()
EXPECTED = replace(DEFAULT, reader="uart:/dev/ttyUSB0", buttons={**DEFAULT.buttons, "red": 4})


@pytest.mark.parametrize(
    "text",
    [
        OWN,
        "\ufeff" + OWN,
        OWN.replace("\n", "\r\n"),
        OWN.replace("\n", "\r"),
        OWN.replace("\n", "\n \n\n"),
        OWN.replace("\n", ";\n;;;\n"),
        "; my pins\n" + OWN,
        "Pins of our table\nSaved on Monday\n\n" + OWN,
        OWN.replace("[buttons]\nred", "[Buttons]\nRED").replace("uart", "UART"),
        OWN.replace('"', ""),
        OWN.replace('"uart', "“uart").replace('0"', "0”"),
        OWN.replace(" ", "\u00a0"),
        'buttons.red = 4\nreader = { connection = "uart:/dev/ttyUSB0" }',
        *(OWN.replace("4", pin) for pin in ('"4"', "04", "GPIO4", '"gpio 4"', "'BCM4'", "GPIO_04")),
    ],
)
def test_settings_mean_the_same_however_they_are_typed(text):
    assert parse_plan(text) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_may_have_any_usual_encoding(tmp_path, encoding):
    (tmp_path / "pins.toml").write_text("# Knöpfe\n" + OWN, encoding)
    assert load_plan(tmp_path / "pins.toml") == EXPECTED


def test_no_settings_and_the_shipped_file_give_the_default():
    assert parse_plan("") == load_plan(Path("wiring/pins.toml")) == DEFAULT


def test_two_buttons_may_swap_their_pins():
    buttons = parse_plan("[buttons]\nred = 27\nyellow = 17").buttons
    assert (buttons["red"], buttons["yellow"]) == (27, 17)


@pytest.mark.parametrize(("reader", "pin"), [("uart", 5), ("uart", 2), ("i2c", 14), ("none", 15)])
def test_pins_of_a_connection_that_is_not_used_are_free(reader, pin):
    assert make_plan({"reader": {"connection": reader}, "signals": {"led": pin}}).led == pin


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "[buttons]\ngren = 4",
            "buttons.gren: there is no such setting. Did you mean `green` under [buttons]?",
        ),
        ("led = 4", "led: there is no such setting. Did you mean `led` under [signals]?"),
        ("[lamp]\nwatts = 4", "lamp.watts: there is no such setting. The settings are reader.connection,"),
        ("[buttons]\nred = 4\nRed = 6", "buttons.red: it is set twice"),
        (
            "[buttons]\nred = 27",
            "buttons.yellow: GPIO 27 is also used by buttons.red. These are free: 2, 3, 4,",
        ),
        ("[signals]\nled = 14", "signals.led: GPIO 14 is also used by the reader"),
        ("[signals]\nbuzzer = 10", "signals.buzzer: GPIO 10 is also used by the SPI bus"),
        ("[buttons]\nno = 8", "buttons.no: GPIO 8 is also used by the SPI bus"),
        ("[reader]\nconnection = spi\nselect = 7", "reader.select: GPIO 7 is also used by the SPI bus"),
        ("reader.connection = spi\nbuttons.no = 5", "buttons.no: GPIO 5 is also used by reader.select"),
        ("reader.connection = spi\npad.select = 8", "pad.select: a reader on SPI pulses GPIO 8"),
        ("pad.select = 6", "pad.select: GPIO 6 is no chip select"),
        ("[buttons]\nundo = 36", "buttons.undo: GPIO 36 cannot be used"),
        ("[buttons]\nundo = 0", "buttons.undo: GPIO 0 cannot be used"),
        ("[buttons]\nundo = pin 11", "buttons.undo: pin 11 is no GPIO number"),
        ("[buttons]\nundo = true", "buttons.undo: true is no GPIO number"),
        ("[buttons]\nundo = 4.5", "buttons.undo: 4.5 is no GPIO number"),
        ('[buttons]\nundo = "\\u001b[2J"', "buttons.undo: ?[2J is no GPIO number"),
        ("[buttons]\nundo = [4, 6]", "buttons.undo: give one value"),
        ("[reader]\nconnection = usb", "reader.connection: usb is none of"),
        ("[reader]\nconnection = 'uart:'", "reader.connection: uart: is none of"),
        ("Title\n\n[buttons]\nred 4", "line 4"),
        ("[buttons]\nred = 4; blue = 6", "line 2"),
        ("[buttons]\nred = 4\nred = 6", "line 3"),
        ("Dear diary", "line 1"),
        pytest.param("#" * (MAX_CHARACTERS + 1), "longer than 20,000 characters", id="long"),
        pytest.param("a = " + "[" * 9000, "nested too deeply", id="deep"),
        pytest.param("pad = {select = 0x" + "f" * 9000 + "}", "pad.select: ", id="huge number"),
    ],
)
def test_a_mistake_is_named(text, said):
    with pytest.raises(PlanError) as error:
        parse_plan(text)
    assert said in str(error.value)


def test_a_file_that_cannot_be_used_is_named(tmp_path):
    with pytest.raises(PlanError, match=r"pins\.toml: No such file"):
        load_plan(tmp_path / "pins.toml")
    (tmp_path / "pins.toml").write_bytes(b"#" * 1_000_000)
    with pytest.raises(PlanError, match=r"pins\.toml: The settings are longer"):
        load_plan(tmp_path / "pins.toml")


WORDS = st.sampled_from([*"[]{}=.,;#\"'\n\r 47", "[buttons]\n", "red", "reader", "connection", "spi", "GPIO"])


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(WORDS | st.text(max_size=3)).map("".join))
def test_any_text_gives_a_sound_plan_or_one_printable_line(text):
    try:
        pins = parse_plan(text).pins.values()
    except PlanError as error:
        assert str(error).isprintable()
    else:
        assert len(set(pins)) == len(pins)
