"""A score pad for any game: it knows no rules, and adds up what the players enter."""

from typing import Any

from companion.engine import Game, Message, Options, fields
from companion.games.scorepad.narrator import Buttons, Scorekeeper
from companion.games.scorepad.pad import MOST_PLAYERS, MOST_POINTS, MOST_ROUNDS, RULES, Pad, teams_of

__all__ = ["GAME"]


def _title(name: str, value: Any) -> str:
    return fields.label(name, value) if fields.string(name, value).strip() else ""


def _options(players: int) -> Options:
    return {
        "title": (_title, ""),
        "lowest_wins": (fields.boolean, False),
        "target": (fields.between(1, MOST_POINTS), None),
        "rounds": (fields.between(1, MOST_ROUNDS), None),
        "together": (fields.boolean, False),
        "teams": (fields.list_of(fields.between(0, MOST_PLAYERS), players, players), None),
        "categories": (fields.list_of(fields.label, 0, MOST_ROUNDS), None),
    }


GAME = Game(
    id="scorepad",
    title="Score pad",
    called=Message("scorepad_title", "Score pad"),
    package=__name__,
    players=range(1, MOST_PLAYERS + 1),
    modes={"rounds": Pad},
    options=_options,
    mendable=RULES,
    title_option="title",
    highest_wins_by=lambda options: not options["lowest_wins"],
    teams_by=teams_of,
    narrator=Scorekeeper,
    scanners={"rounds": Buttons},
    sheet=Pad.sheet,
    house_rule=lambda state, option: [state.rule(option)],
    levels=(),
    order=3,
)
