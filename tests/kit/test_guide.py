"""The guides show today's plan, prices and files, and their totals are whole."""

import csv
import re

import pytest

from companion.cards import all_cards
from hardware.make import KIT, guide_tables
from hardware.sizes import load_sizes
from wiring.draw import GUIDE, OTHER_BUILDS, fill, pin_tables
from wiring.plan import make_plan

PAGES = [GUIDE.read_text("utf-8"), OTHER_BUILDS.read_text("utf-8")]
README = (KIT.parent / "README.md").read_text("utf-8")
PARTS = list(csv.DictReader((KIT / "parts.csv").read_text("utf-8").splitlines()))


def block(name):
    return PAGES[0].partition(f"<!-- {name} -->")[2].partition("<!-- end -->")[0]


def totals(name):
    return [float(number) for number in re.findall(r"[\d.]+", block(name).splitlines()[-1])]


def test_every_table_is_up_to_date_and_stands_once():
    tables = pin_tables(make_plan()) | guide_tables(load_sizes())
    del tables["parts of postage"]  # it is in the totals alone
    assert [fill(page, tables) for page in PAGES] == PAGES, "Run `python -m wiring.draw` and `hardware.make`."
    assert sorted(re.findall(r"<!-- (?!end )(.+) -->", "".join(PAGES))) == sorted(tables)


def test_every_picture_and_printable_is_linked():
    links = re.findall(r"\]\(([^)#]+)", "".join(PAGES))
    made = {
        *KIT.glob("pictures/*"),
        *KIT.glob("print/*.[ps][dt][fl]"),
        *KIT.parent.glob("wiring/diagrams/*.svg"),
    }
    assert made - {(GUIDE.parent / link).resolve() for link in links} == set()


def test_the_total_for_both_games_is_all_that_the_guide_lists_with_the_pi_and_postage():
    listed = re.findall(r"^\| (.+?) \| [^|]+ \| €([\d.]+) \| [^€]*\|$", PAGES[0], re.MULTILINE)
    postage = float(re.search(r"\| postage \| €(\d+)", block("costs"))[1])
    assert [part for part, _ in listed if part.startswith("Raspberry Pi")] != []
    bought = sum(float(euros) for part, euros in listed if not part.startswith("Or, for Kobolde alone"))
    assert totals("costs")[2] == bought + postage


def test_the_readme_repeats_the_totals():
    (tutankhamun, kobolde, both), hours = totals("costs"), totals("hours")
    text = " ".join(README.split())
    assert f"€{tutankhamun:g} for Tutankhamun, €{kobolde:g} for Kobolde or €{both:g} for both" in text
    assert f"{min(hours):g} to {max(hours):g} hours" in text


@pytest.mark.parametrize(("build", "pieces"), [("tutankhamun", 71), ("kobolde", 0), ("both", 71)])
def test_one_pack_of_stickers_is_enough(build, pieces):
    (pack,) = [
        part
        for part in PARTS
        if build in part["builds"].split() and re.match("NTAG213|Or, for Kobolde", part["part"])
    ]
    assert int(pack["quantity"]) == pieces + len(all_cards()) <= int(pack["part"].rpartition("pack of ")[2])
