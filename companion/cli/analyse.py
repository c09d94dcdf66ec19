"""`boardside analyse`: the coach's look back at a game, in the terminal."""

import json
from collections.abc import Iterator
from typing import Any

from tqdm import tqdm

from companion.bots import Thinker
from companion.engine import Record
from companion.engine.text import printable

BAR_COLUMNS = 24  # for all players together


def run(record: Record, as_json: bool) -> None:
    """Raises `Refusal` for a record that the rules refuse, or that still keeps a secret."""
    analysis = _analyse(record)
    if as_json:
        print(json.dumps(analysis, indent=2))
    else:
        for line in (*(line["text"] for line in analysis["lines"]), *_chart(analysis)):
            print(printable(line))


def _analyse(record: Record) -> dict[str, Any]:
    # With a delay the bar appears at the first step, so that a refusal is the only line on standard error.
    with Thinker() as thinker, tqdm(desc="Analysing", unit="step", delay=1e-6, mininterval=0) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return thinker.analyse(record, progress).result()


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
