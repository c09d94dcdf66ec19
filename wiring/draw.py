"""Draws the diagrams and the guide's tables from the pin plan: `python -m wiring.draw`."""

import argparse
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import yaml
from wireviz import wireviz

from wiring import console
from wiring.breadboard import draw_breadboard
from wiring.four_wires import draw_four_wires
from wiring.harness import harness
from wiring.hazards import hazards
from wiring.header import HEADER
from wiring.header_picture import draw_header, draw_header_in_console
from wiring.plan import BUSES, Plan, PlanError, load_plan, make_plan
from wiring.rig import PI, Wire, reader_wires, rig, tray_wires

DIAGRAMS = Path(__file__).parent / "diagrams"
GUIDE = Path(__file__).parent.parent / "docs" / "build.md"
DEALING_PAD, START = GUIDE.with_name("dealing-pad.md"), GUIDE.with_name("start.md")


def sources(plan: Plan) -> dict[str, str]:
    """By file name: the pictures that need no Graphviz, and WireViz's input for the others."""
    groups = rig(plan)
    wires = [wire for group in groups.values() for wire in group]
    in_console = console.header_wires(plan)
    if found := hazards(wires) or hazards(in_console):
        raise PlanError(" ".join(found))
    harnesses = {f"reader-{bus}": harness(reader_wires(replace(plan, reader=bus)), bus) for bus in BUSES}
    tray = tray_wires(plan) if plan.seeks_tray else []  # as it is built with no pad
    shown = groups | {"reader": [], "tray": tray}
    harnesses |= {name: harness(group, plan.reader_bus) for name, group in shown.items() if group}
    controls = groups["buttons"] + groups["signals"]
    return {
        "console-header.svg": draw_header_in_console(in_console),
        "console-leads.svg": console.draw_leads(console.leads(plan)),
        "four-wires.svg": draw_four_wires(reader_wires(replace(plan, reader="uart"))),
        "header.svg": draw_header(list(dict.fromkeys(wires + tray))),
        "breadboard-1.svg": draw_breadboard(plan, controls),
        "breadboard-2.svg": draw_breadboard(plan, controls + groups["converter"] + groups["sensors"]),
        **{f"{name}.yml": _yaml(description) for name, description in harnesses.items()},
    }


def _yaml(description: object) -> str:
    return yaml.safe_dump(description, allow_unicode=True, sort_keys=False, default_flow_style=None)


def render(source: str) -> str:
    """WireViz's picture of a harness."""
    return str(wireviz.parse(yaml.safe_load(source), return_types="svg", output_name="harness"))


def pin_tables(plan: Plan) -> dict[str, str]:
    groups = rig(plan)
    return {
        **console.tables(plan),
        "pins of the reader": _table(groups["reader"]),
        "pins of the controls": _table(groups["buttons"] + groups["signals"]),
        "pins of the tray": _table(tray_wires(plan)),
        "pins of the pad": _table(groups["converter"]),
    }


def _table(wires: Sequence[Wire]) -> str:
    rows = [
        f"| {start.terminal} | {HEADER[int(start.terminal)]} | {colour} | {end.part}: {end.terminal} |"
        for start, end, colour in wires
        if start.part == PI
    ]
    return "\n".join(["| header pin | its name | wire | goes to |", "|--:|---|---|---|", *rows])


def fill(page: str, blocks: Mapping[str, str]) -> str:
    """The page with each block that it asks for, between its `<!-- name -->` and the next `<!-- end -->`."""

    def filled(place: re.Match[str]) -> str:
        return f"<!-- {place[1]} -->\n{blocks[place[1]]}\n<!-- end -->" if place[1] in blocks else place[0]

    return re.sub(r"(?s)<!-- ([\w ]+) -->.*?<!-- end -->", filled, page)


def fill_guides(blocks: Mapping[str, str]) -> None:
    for page in (GUIDE, DEALING_PAD, START):
        page.write_text(fill(page.read_text("utf-8"), blocks), "utf-8")


def write_diagrams(plan: Plan, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in sources(plan).items():
        (folder / name).write_text(text, "utf-8")
        if name.endswith(".yml"):
            (folder / name).with_suffix(".svg").write_text(render(text), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m wiring.draw", description=__doc__)
    parser.add_argument(
        "settings", nargs="?", type=Path, help="your own pins.toml; its diagrams go beside it"
    )
    settings = parser.parse_args().settings
    if not shutil.which("dot"):
        sys.exit("WireViz needs Graphviz: sudo apt install graphviz")
    folder = settings.with_name(f"{settings.stem}-diagrams") if settings else DIAGRAMS
    try:
        write_diagrams(load_plan(settings) if settings else make_plan(), folder)
    except (PlanError, OSError) as error:
        sys.exit(str(error))
    if not settings:
        fill_guides(pin_tables(make_plan()))
    print(f"The diagrams are in {folder}.")


if __name__ == "__main__":
    main()
