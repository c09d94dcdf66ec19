"""Makes the STL files, paper, cards and pictures: `python -m hardware.make [YOUR_SIZES.toml]`."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from companion.settings import LANGUAGES
from hardware import cards, parts, solids
from hardware.box import box_templates
from hardware.drawings import drawings
from hardware.gauge import gauge
from hardware.paper import file_name, templates
from hardware.renderings import render_all
from hardware.sensors import plot, report, trouble
from hardware.sizes import SizeError, Sizes, load_sizes
from hardware.stickers import sticker_advice
from hardware.tray import draw_tray, lay_out, tray_templates
from wiring.draw import fill_guides
from wiring.plan import Plan, PlanError, load_plan, make_plan

KIT = Path(__file__).parent


def scad_sizes(sizes: Sizes) -> str:
    return "\n".join(["// Made from sizes.toml by `python -m hardware.make`.", *solids.settings(sizes), ""])


def guide_tables(sizes: Sizes) -> dict[str, str]:
    return {**parts.tables(), "calculation": report(sizes)}


def make_printables(sizes: Sizes, folder: Path, plan: Plan | None = None) -> None:
    layout = lay_out(sizes, (plan or make_plan()).tray_sensors)
    folder.mkdir(parents=True, exist_ok=True)
    for language in LANGUAGES:
        (folder / file_name("tray", language)).write_bytes(tray_templates(sizes, layout, language))
        (folder / file_name("paper", language)).write_bytes(templates(sizes, language))
        (folder / file_name("box", language)).write_bytes(box_templates(sizes, language))
    (folder / "sizes.scad").write_text(scad_sizes(sizes), "utf-8")
    if not shutil.which("openscad"):
        print("OpenSCAD is not installed, so there are no STL files: only the paper templates.")
        return
    for part in (*solids.PARTS, *solids.CONSOLE_PARTS):
        solids.export(sizes, part, folder / f"{part}.stl")


def make_guide(sizes: Sizes) -> None:
    folder = KIT / "pictures"
    folder.mkdir(exist_ok=True)
    for name, drawing in drawings(sizes).items():
        (folder / name).write_text(drawing, "utf-8")
    (folder / "tray.svg").write_text(draw_tray(sizes, lay_out(sizes, make_plan().tray_sensors)), "utf-8")
    plot(sizes, folder / "signal.svg")
    for view in solids.VIEWS:
        solids.photograph(sizes, view, folder / f"{view}.png")
    _preview(KIT / "print" / "paper.pdf", folder / "paper.png")
    for language in LANGUAGES:
        (KIT / "print" / file_name("gauge", language)).write_bytes(gauge(sizes, language))
        cards.shipped(language).write_bytes(cards.cards(language, sizes))
    _preview(cards.shipped("en"), folder / "cards.png")
    fill_guides(guide_tables(sizes))
    if shutil.which("povray"):
        print("Rendering the console and the table, which takes some minutes.")
        render_all(sizes, folder)
    else:
        print("POV-Ray is not installed, so the renderings stay as they are.")


def _preview(pdf: Path, path: Path) -> None:
    with TemporaryDirectory() as folder:
        subprocess.run(
            ["pdftoppm", "-png", "-scale-to-x", "800", "-scale-to-y", "1131", pdf, f"{folder}/p"], check=True
        )
        pages = sorted(Path(folder).iterdir())
        row = Image.new("RGB", (20 + 820 * len(pages), 1171), "#c9ced4")
        for n, page in enumerate(pages):
            with Image.open(page) as picture:
                row.paste(picture, (20 + 820 * n, 20))
    solids.save_small(row, 1400, path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m hardware.make", description=__doc__)
    parser.add_argument("sizes", nargs="?", type=Path, help="your copy of sizes.toml; its parts go beside it")
    parser.add_argument("--pins", type=Path, help="your pins.toml, if you changed its [tray]")
    arguments = parser.parse_args()
    own, pins = arguments.sizes, arguments.pins
    if pins and not own:
        parser.error("--pins goes with your copy of sizes.toml")
    folder = own.with_name(f"{own.stem}-print") if own else KIT / "print"
    try:
        sizes = load_sizes(own)
        make_printables(sizes, folder, load_plan(pins) if pins else None)
        if not own:
            make_guide(sizes)
    except (SizeError, PlanError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
    print(f"The files to print are in {folder}.", *sticker_advice(sizes), sep="\n")
    if problem := trouble(sizes):
        sys.exit(f"But do not build this pad. {problem}")


if __name__ == "__main__":
    main()
