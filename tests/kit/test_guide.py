"""The guides show today's plan, prices and files, and their totals are whole."""

import csv
import re

from companion.cards import all_cards
from companion.games import GAMES
from hardware.make import KIT, guide_tables
from hardware.sizes import load_sizes
from wiring.draw import DEALING_PAD, GUIDE, START, fill, pin_tables
from wiring.plan import make_plan

PAGES = [page.read_text("utf-8") for page in (GUIDE, DEALING_PAD, START)]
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
    links = re.findall(
        r"\]\(([^)#]+)", "".join(page.read_text("utf-8") for page in GUIDE.parent.glob("*.md"))
    )
    made = {
        *KIT.glob("pictures/*"),
        *KIT.glob("print/*.[ps][dt][fl]"),
        *KIT.parent.glob("wiring/diagrams/*.svg"),
    }
    assert made - {(GUIDE.parent / link).resolve() for link in links} == set()


def costs():
    return [int(euros) for euros in re.findall(r"€(\d+)", block("costs"))]


def test_the_steps_cost_all_that_the_guides_list_for_them():
    text = PAGES[0].replace(block("parts of the box"), "") + PAGES[2]  # the box is an alternative
    listed = re.findall(r"^\| (.+?) \| [^|]+ \| €([\d.]+) \| [^€]*\|$", text, re.MULTILINE)
    tap, tutankhamun, *further, _postage = costs()
    assert (tap, tutankhamun) == (20, 33)
    assert tutankhamun + sum(further) == sum(
        float(euros) for part, euros in listed if not part.startswith("Or, ")
    )


def test_the_readme_and_the_first_page_repeat_the_totals():
    hours = totals("hours")
    assert f"{min(hours):g} to {max(hours):g} hours" in " ".join(README.split())
    assert {int(euros) for euros in re.findall(r"€(\d+)", README)} <= set(costs())
    assert [euros for euros in costs()[:4] if f"€{euros}" not in PAGES[2]] == []


def test_one_pack_of_stickers_is_enough():
    (pack,) = [part for part in PARTS if part["part"].startswith("NTAG213")]
    needed = sum(GAMES["tutankhamun"].pieces.values()) + len(all_cards())
    assert int(pack["quantity"]) == needed <= int(pack["part"].rpartition("pack of ")[2])


def test_the_first_page_is_short_and_has_one_picture():
    assert len(re.findall(r"\S*\w\S*", PAGES[2])) <= 1000 and PAGES[2].count("![") == 1
