"""`boardside doctor` and `report`: through the running table if there is one, since that holds the pins."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from companion.cli.arguments import choose_rig
from companion.cli.running import Running
from companion.cli.upkeep import new_file
from companion.engine.text import printable
from companion.store.folder import Folder
from companion.table.doctor import Diagnosis, WordedFinding, of_rig
from firmware.readings import ButtonChanged, Reading, TagCame
from firmware.report import make_report
from firmware.rig import Rig
from firmware.signals import Beep
from firmware.speaker import Utterance, open_speaker

Look = Callable[[], Diagnosis]

_MARKS = {"ok": "ok", "fault": "FAULT", "waiting": "try", "absent": "absent"}
_STARTING = ("part_starting", "speaker_untried")
_START_SECONDS = 10


def doctor(arguments: Namespace) -> int:
    if server := _running_table(arguments):
        with _through(server) as look:
            findings = _watch(look, arguments.seconds)
    else:
        with _own_rig(arguments) as (_, look):
            findings = _watch(look, arguments.seconds)
    faults = sum(finding["status"] == "fault" for finding in findings)
    print(f"Faults: {faults}. Mend the first one first." if faults else "No fault found.")
    return int(faults > 0)


def report(arguments: Namespace) -> None:
    target = new_file(arguments.file, "boardside-report.json")
    if server := _running_table(arguments):
        data = server.fetch("GET", "/api/report")
    else:
        with _own_rig(arguments) as (hardware, look):
            data = make_report(hardware, _watch(look, arguments.seconds))
    file = target.open("xb")
    try:
        with file:
            file.write(data)
    except OSError:
        target.unlink()  # half a report would only block its name
        raise
    print(f"The report is {printable(str(target))}")


def _running_table(arguments: Namespace) -> Running | None:
    """The table to ask, unless the flags name other hardware."""
    names_hardware = arguments.reader or arguments.pins or arguments.voice
    return None if names_hardware else Running.on(Folder(arguments.data))


@contextmanager
def _through(server: Running) -> Iterator[Look]:
    print("Asking the running table. Taps and presses do not play meanwhile.")
    server.call("POST", "/api/workshop", b'{"task": "check"}')
    try:
        server.call("POST", "/api/voice/test")
        yield lambda: server.call("GET", "/api/doctor")
    finally:
        server.call("POST", "/api/workshop/stop")


@contextmanager
def _own_rig(arguments: Namespace) -> Iterator[tuple[Rig, Look]]:
    """A rig that beeps at each tap and press, a speaker that says a line, and a way to examine them."""

    def beep(reading: Reading) -> None:
        if isinstance(reading, TagCame) or (isinstance(reading, ButtonChanged) and reading.change == "down"):
            hardware.send(Beep("ok"))

    plan, reader, pins = choose_rig(arguments)
    hardware = Rig(plan, beep, reader=reader, pins=pins)
    with hardware, open_speaker(arguments.voice or "auto", arguments.data / "voice") as speaker:
        speaker.say([Utterance("This is Boardside. Can you hear me?")], cut=False)
        yield hardware, lambda: of_rig(hardware, speaker, secrets=True)


def _watch(look: Look, seconds: float | None) -> list[WordedFinding]:
    """Prints each line when it changes, and returns the last findings."""
    if seconds is None:
        seconds = 30 if sys.stdout.isatty() else 3
    until, report = time.monotonic() + _START_SECONDS, look()
    while time.monotonic() <= until and any(f["message"]["code"] in _STARTING for f in report["findings"]):
        time.sleep(0.1)
        report = look()
    shown: list[str] = []
    if all(each["status"] == "absent" for each in report["findings"] if each["part"] != "speaker"):
        seconds = 0
    else:
        print(f"Watching for {seconds:g} s. Tap a sticker and press each button: each should beep and blink.")
    until = time.monotonic() + seconds
    with suppress(KeyboardInterrupt):
        while True:
            lines = list(_lines(report))
            for line in (line for line in lines if line not in shown):
                print(printable(line), flush=True)
            if time.monotonic() >= until:
                break
            time.sleep(0.25)
            shown, report = lines, look()
    return report["findings"]


def _lines(report: Diagnosis) -> Iterator[str]:
    for finding in report["findings"]:
        yield f"{_MARKS[finding['status']]:7}{finding['part']:11}{finding['message']['text']}"
    for name, values in report["live"].items():
        if name == "tray" and isinstance(values, dict):
            yield f"{'live':7}{name:11}{_crystal(values)}"
        elif values:
            yield f"{'live':7}{name:11}{' '.join(map(str, values)) if isinstance(values, list) else values}"


def _crystal(tray: dict[str, Any]) -> str:
    """In whole centimetres, so that a crystal that stands still prints few lines."""
    if tray["section"]:
        return f"The magic crystal is on section {tray['section']}."
    if not tray["crystal"]:
        return "No magic crystal is felt. Hold it well away for three seconds, and then put it on the board."
    x, y = (round(mm / 10) for mm in tray["crystal"])
    across, along = "left" if x < 0 else "right", "in front" if y < 0 else "behind"
    return f"The magic crystal is {abs(x)} cm {across} of the centre, and {abs(y)} cm {along}."
