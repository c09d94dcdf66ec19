"""Says whether the pad can read your sections: `python -m hardware.sensors [YOUR_SIZES.toml]`."""

import argparse
import math
import random
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from hardware.field import Field, magnets_field, pad_field
from hardware.sizes import SizeError, Sizes, load_sizes

RANGES = {"A1": 22, "A2": 44, "A3": 88, "A4": 176}  # of the DRV5055's grades at 3.3 V, in mT
A3_VOLTS_PER_MT = 0.015
LEAST_COUNTS = 4  # what the pad's calibration accepts
LEAST_LEAD = 3  # times the runner-up
TRIALS = 200


def counts(millitesla: float) -> float:
    """In steps of the MCP3008, which has 1,024."""
    return millitesla * A3_VOLTS_PER_MT / 3.3 * 1024


def best_grade(field: Field) -> str | None:
    """The most sensitive grade that the magnets leave a tenth of its range to spare."""
    return next((name for name, reach in RANGES.items() if field.bias + field.signals[0] < 0.9 * reach), None)


def is_clear(field: Field) -> bool:
    signal, *others = field.signals
    return counts(signal) >= LEAST_COUNTS and signal >= LEAST_LEAD * max(map(abs, others))


def survey(sizes: Sizes) -> list[Field]:
    """The pad with discs that nobody has measured, each a little off its sensor."""
    draw = random.Random(1).uniform
    fields = []
    for _ in range(TRIALS):
        disc = replace(sizes, disc_diameter=draw(6, 12), disc_thickness=draw(0.3, 1))
        angle, distance = draw(0, math.tau), draw(0, 3)
        fields.append(pad_field(disc, (distance * math.cos(angle), distance * math.sin(angle))))
    return fields


def report(sizes: Sizes) -> str:
    """The findings, as a Markdown table."""
    field, fields = pad_field(sizes), survey(sizes)
    signal, *others = field.signals
    weakest, median = np.percentile([counts(each.signals[0]) for each in fields], [0, 50])
    loose = field.bias - pad_field(replace(sizes, spacer=sizes.spacer + 0.1)).bias
    stray = 1000 * np.linalg.norm(magnets_field(sizes, np.array([[150.0, 0, 0]])))
    rows = {
        "the magnets' field at a sensor": f"{field.bias:.0f} mT",
        "the most sensitive grade that has room for it": f"DRV5055{best_grade(field) or ': none'}",
        "the disc adds, at its own sensor": f"{signal:.1f} mT, or {counts(signal):.0f} counts with an A3",
        "and at the other three": f"{max(map(abs, others)):.2f} mT at most",
        "a magnet that slips by 0.1 mm shifts the reading by": f"{loose:.1f} mT",
        "the field 15 cm from the pad": f"{stray:.2f} mT",
        f"{TRIALS} random discs: 6 to 12 mm wide, 0.3 to 1 mm thick, up to 3 mm off": (
            f"{sum(map(is_clear, fields))} read clearly; median {median:.0f} counts, weakest {weakest:.0f}"
        ),
    }
    return "\n".join(["| simulated | result |", "|---|---|", *(f"| {k} | {v} |" for k, v in rows.items())])


def trouble(sizes: Sizes) -> str | None:
    field = pad_field(sizes)
    if best_grade(field) not in ("A1", "A2", "A3"):
        return "The magnets would saturate a DRV5055A3. Take a thicker spacer, or weaker magnets."
    if not is_clear(field):
        return "The disc would not be read clearly. Take a thinner cover or spacer, or stronger magnets."
    return None


def plot(sizes: Sizes, path: Path) -> None:
    offsets, covers = np.linspace(0, 8, 17), np.linspace(0.2, 4, 20)
    curves = {
        "Disc beside its sensor by (mm)": (offsets, [pad_field(sizes, (-x, 0)) for x in offsets]),
        "Thickness of the cover (mm)": (covers, [pad_field(replace(sizes, cover=x)) for x in covers]),
    }
    figure = Figure(figsize=(8.5, 3), layout="constrained")
    for axes, (label, (steps, fields)) in zip(
        figure.subplots(1, 2, sharey=True), curves.items(), strict=True
    ):
        axes.plot(steps, [counts(field.signals[0]) for field in fields], color="#2f6fde", linewidth=2.5)
        axes.axhspan(-3, LEAST_COUNTS, color="#fbe3e1")
        axes.text(0.03, 0.04, "too weak", transform=axes.transAxes, color="#b3261e")
        axes.set(xlabel=label, ylabel="Signal (counts)", xlim=(0, steps[-1]), ylim=(-3, None))
        axes.spines[["top", "right"]].set_visible(False)
        axes.label_outer()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "pad"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m hardware.sensors", description=__doc__)
    parser.add_argument("sizes", nargs="?", type=Path, help="your copy of hardware/sizes.toml")
    try:
        sizes = load_sizes(parser.parse_args().sizes)
    except SizeError as error:
        sys.exit(str(error))
    print(report(sizes), end="\n\n", flush=True)
    if problem := trouble(sizes):
        sys.exit(problem)
    print("These sizes work with the DRV5055A3.")


if __name__ == "__main__":
    main()
