"""Commands that read a record."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from companion import games
from companion.engine import Match, Record
from companion.engine.text import MAX_BYTES, printable


def _read(name: str) -> Record:
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        return Record.read(file.read(MAX_BYTES + 1))


def replay(arguments: Namespace) -> None:
    match = games.replay(_read(arguments.file))
    if arguments.json:
        print(json.dumps({"seq": len(match.record.actions), "notice": None, **match.view()}))
    else:
        print("\n".join(map(printable, _story(match))))


def _story(match: Match) -> Iterator[str]:
    state = match.state
    yield f"{match.game.title_of(state.options)}: {', '.join(state.players)}"
    for number, (action, (before, after)) in enumerate(
        zip(match.record.actions, pairwise(match.states()), strict=True), 1
    ):
        told = before.describe(state.public(action) if state.secret else action)
        yield f"{number:4}. {told.text}"
        if not state.secret:
            yield from (f"      {event.text}" for event in after.events if event != told)
    yield "Scores: " + ", ".join(
        f"{name} {'-' if score is None else score}"
        for name, score in zip(state.players, state.result(), strict=True)
    )
    if not state.over:
        yield f"Not finished. {state.question().text}"


def analyse(arguments: Namespace) -> None:
    from companion.cli.analyse import run

    run(_read(arguments.file), arguments.json)
