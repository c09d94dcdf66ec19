"""The parts lists, and what each build costs in money and hours, as the guide shows them."""

import csv
from pathlib import Path

PARTS = Path(__file__).with_name("parts.csv")
WORK = Path(__file__).with_name("work.csv")
BUILDS = {"tutankhamun": "Tutankhamun alone", "kobolde": "Kobolde alone", "both": "both"}
"""The column `builds` of both files names those that need a row. An alternative's rows name none."""

Row = dict[str, str]


def tables() -> dict[str, str]:
    parts = _rows(PARTS)
    lists = {f"parts of {group}": _parts(_where(parts, "group", group)) for group in _groups(parts)}
    recommended = [part for part in parts if part["builds"]]
    return lists | {
        "costs": _totals(recommended, "euros", "€{:g}"),
        "hours": _totals(_rows(WORK), "hours", "{:g} h"),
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


def _totals(rows: list[Row], column: str, form: str) -> str:
    def line(title: str, rows: list[Row], mark: str = "") -> str:
        totals = [_total(rows, build, column) for build in BUILDS]
        cells = [title, *(form.format(total) if total else "" for total in totals)]
        return "| " + " | ".join(f"{mark}{cell}{mark}" for cell in cells) + " |"

    head = ["| | " + " | ".join(BUILDS.values()) + " |", "|---|--:|--:|--:|"]
    groups = [line(group, _where(rows, "group", group)) for group in _groups(rows)]
    return "\n".join([*head, *groups, line("in all", rows, "**")])
