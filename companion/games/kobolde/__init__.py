"""Schatz der Kobolde (Dirk Baumann, Drei Magier 2010)."""

from companion.engine import COLOURS, Game, Options, fields
from companion.games.kobolde import sheet
from companion.games.kobolde.board import SECTIONS, check_corners, check_paths, check_places
from companion.games.kobolde.finds import Quick
from companion.games.kobolde.following import TrayScanner
from companion.games.kobolde.laid import Laid
from companion.games.kobolde.pad_calibration import QuarterTurns, as_it_lies, turned
from companion.games.kobolde.quest import rules as quest
from companion.games.kobolde.quest.narrator import QuestTeller
from companion.games.kobolde.quest.scanner import QuestScanner
from companion.games.kobolde.scanners import LaidScanner, QuickScanner
from companion.games.kobolde.tray import Tray
from companion.games.kobolde.tray_walk import ON_TRAY
from companion.sensors.pad import PadUse

__all__ = ["GAME"]

MOST_REMEMBERED = 10_000
"""No game has more steps."""


def _options(players: int) -> Options:
    def by_seat(most: int) -> fields.Check:
        return fields.list_of(fields.between(0, most), players, players)

    return {
        "crystals_to_win": (fields.between(1, len(SECTIONS) // players), 4),
        "lenient": (fields.boolean, False),
        "quarter_turn": (fields.boolean, False),
        "paths": (check_paths, []),
        "corners": (check_corners, list(COLOURS)),
        "places": (check_places, []),
        "head_start": (by_seat(7), [0] * players),
        "hints": (fields.one_of(("none", "seen", "colours")), "none"),
        "best": (by_seat(MOST_REMEMBERED), [0] * players),
        "level": (by_seat(quest.TOP_LEVEL), [quest.FIRST_LEVEL] * players),
    }


GAME = Game(
    id="kobolde",
    title="Schatz der Kobolde",
    package=__name__,
    players=range(2, 5),
    modes={"laid": Laid, "quick": Quick, "tray": Tray, "quest": quest.Quest},
    cards={"quest": quest.NAME},
    options=_options,
    board=("paths", "corners", "places"),
    by_seat=("head_start",),
    narrator=QuestTeller,
    scanners={"laid": LaidScanner, "quick": QuickScanner, "tray": TrayScanner, "quest": QuestScanner},
    pieces={"section": len(SECTIONS)}
    | {f"{piece}/{n}": 1 for piece in ("crystal", "token") for n in SECTIONS},
    sensors=(
        PadUse(pieces=("section",), dialogue=QuarterTurns, as_it_lies=as_it_lies, turned=turned),
        ON_TRAY,
    ),
    places=("to", "section"),
    levels=("easy", "medium", "hard", "adaptive"),
    merits=sheet.merits,
    sheet=sheet.rows,
    house_rule=sheet.house_rule,
    order=2,
)
