"""The parts list, as the guide shows it."""

import csv
from pathlib import Path

PARTS = Path(__file__).with_name("parts.csv")


def parts_table() -> str:
    parts = list(csv.DictReader(PARTS.read_text("utf-8").splitlines()))
    lines, total = ["| stage | how many | part | about | or else |", "|:-:|--:|---|--:|---|"], 0.0
    for stage in sorted({part["stage"] for part in parts}):
        for part in (part for part in parts if part["stage"] == stage):
            euros = float(part["euros"])
            total += euros
            lines.append(
                f"| {stage} | {part['quantity']} | {part['part']} | €{euros:.2f} | {part['substitute']} |"
            )
        lines.append(f"| | | **Everything up to stage {stage}** | **€{total:.2f}** | |")
    return "\n".join(lines)
