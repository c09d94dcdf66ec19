"""Commands that read a record."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from companion import games
from companion.engine import Match, Record
from companion.engine.text import MAX_BYTES, printable

BAR_COLUMNS = 24  # for all players together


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
    steps = zip(match.record.actions, pairwise(match.states()), strict=True)
    for number, (action, (before, after)) in enumerate(steps, 1):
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
    show_analysis(_read(arguments.file), arguments.json)


def show_analysis(record: Record, as_json: bool) -> None:
    """The coach's look back. Raises `Refusal` for a record that the rules refuse, or that keeps a secret."""
    # Imported here, so that `replay` need not wait for them.
    from tqdm import tqdm

    from companion.bots import Thinker

    # With a delay the bar appears at the first step, so that a refusal is the only line on standard error.
    with Thinker() as thinker, tqdm(desc="Analysing", unit="step", delay=1e-6, mininterval=0) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        analysis = thinker.analyse(record, progress).result()
    if as_json:
        print(json.dumps(analysis, indent=2))
    else:
        for line in (*(line["text"] for line in analysis["lines"]), *_chart(analysis)):
            print(printable(line))


def _chart(analysis: dict[str, Any]) -> Iterator[str]:
    """A row for each move, with everybody's chance after it."""
    if not (chances := analysis.get("chances")):
        return
    yield ""
    yield "Chances to win, for " + ", ".join(analysis["players"]) + ":"
    words = ["The start.", *(move["words"]["text"] for move in analysis["moves"])]
    for number, (row, text) in enumerate(zip(chances, words, strict=True)):
        width = BAR_COLUMNS // len(row)
        bars = " ".join(f"{chance:4.0%} {'#' * round(chance * width):{width}}" for chance in row)
        yield f"{number:3} {bars} {text}"
