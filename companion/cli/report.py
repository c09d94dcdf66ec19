"""`boardside report`: the file that a builder sends with a bug."""

from argparse import Namespace

from companion.cli import doctor
from companion.cli.upkeep import new_file
from companion.engine.text import printable
from firmware.report import make_report


def report(arguments: Namespace) -> int:
    target = new_file(arguments.file, "boardside-report.json")
    if server := doctor.running_table(arguments):
        data = server.fetch("GET", "/api/report")
    else:
        with doctor.own_rig(arguments) as (rig, look):
            data = make_report(rig, doctor.watch(look, arguments.seconds))
    file = target.open("xb")
    try:
        with file:
            file.write(data)
    except OSError:
        target.unlink()  # half a report would only block its name
        raise
    print(f"The report is {printable(str(target))}")
    return 0
