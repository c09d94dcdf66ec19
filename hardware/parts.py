"""The parts lists, and what each build costs in money and hours, as the guide shows them."""

import csv
from pathlib import Path

PARTS = Path(__file__).with_name("parts.csv")
WORK = Path(__file__).with_name("work.csv")
BUILDS = {"tutankhamun": "Tutankhamun alone", "kobolde": "Kobolde alone", "both": "both"}
"""The column `builds` of the hours names those that need a row."""
STEPS = {
    "tap": "a first tap: the reader, four wires and 20 stickers",
    "tutankhamun": "**all of Tutankhamun:** the same, with 100 stickers",
    "console": "an upgrade: the console and its case, with the same reader",
    "tray": "an upgrade: the tray, for Kobolde",
    "pi": "if you have none: a Pi, its supply and a card",
    "paper": "if you have none: tape, card and glue",
    "postage": "postage, if you order it all",
}
"""The same column of the parts names these. An alternative's rows name none."""

Row = dict[str, str]


def tables() -> dict[str, str]:
    parts = _rows(PARTS)
    lists = {f"parts of {group}": _parts(_where(parts, "group", group)) for group in _groups(parts)}
    costs = [f"| {title} | €{_total(parts, step, 'euros'):g} |" for step, title in STEPS.items()]
    return lists | {
        "costs": "\n".join(["| step | about |", "|---|--:|", *costs]),
        "hours": _hours(_rows(WORK)),
    }


def _rows(path: Path) -> list[Row]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def _groups(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(row["group"] for row in rows))


def _where(rows: list[Row], column: str, value: str) -> list[Row]:
    return [row for row in rows if row[column] == value]


def _total(rows: list[Row], build: str, column: str) -> float:
    return sum(float(row[column]) for row in rows if build in row["builds"].split())


def _parts(parts: list[Row]) -> str:
    lines = ["| part | you use | about | note |", "|---|--:|--:|---|"]
    lines += ["| {part} | {quantity} | €{euros} | {substitute} |".format(**part) for part in parts]
    if not any(part["builds"] for part in parts):
        lines.append(f"| **in all** | | **€{sum(float(part['euros']) for part in parts):g}** | |")
    return "\n".join(lines)


def _hours(rows: list[Row]) -> str:
    def line(title: str, rows: list[Row], mark: str = "") -> str:
        totals = [_total(rows, build, "hours") for build in BUILDS]
        cells = [title, *(f"{total:g} h" if total else "" for total in totals)]
        return "| " + " | ".join(f"{mark}{cell}{mark}" for cell in cells) + " |"

    head = ["| | " + " | ".join(BUILDS.values()) + " |", "|---|--:|--:|--:|"]
    groups = [line(group, _where(rows, "group", group)) for group in _groups(rows)]
    return "\n".join([*head, *groups, line("in all", rows, "**")])
