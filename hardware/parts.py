"""The parts list, as the guide shows it."""

import csv
from pathlib import Path

PARTS = Path(__file__).with_name("parts.csv")
_TOTALS = {"1": "Stage 1", "2": "Stage 1 and the tray", "pad": "Stage 1 and the pad"}


def parts_table() -> str:
    parts = list(csv.DictReader(PARTS.read_text("utf-8").splitlines()))
    lines = ["| stage | how many | part | about | or else |", "|:-:|--:|---|--:|---|"]
    for stage, title in _TOTALS.items():
        lines += [
            "| {stage} | {quantity} | {part} | €{0:.2f} | {substitute} |".format(float(part["euros"]), **part)
            for part in parts
            if part["stage"] == stage
        ]
        total = sum(float(part["euros"]) for part in parts if part["stage"] in ("1", stage))
        lines.append(f"| | | **{title}** | **€{total:.2f}** | |")
    return "\n".join(lines)
