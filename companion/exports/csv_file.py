"""Rows as a CSV file that a spreadsheet opens unharmed, and as a spreadsheet saves them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from companion.engine import Malformed
from companion.engine.text import quote

DELIMITERS = ",;\t|"
_TIME = re.compile(r"[\s,T]+(\d\d?)(:[\d:.]+)\s*(?:([ap])m)?\s*(?:UTC|Z|([+-][\d:]+))?$", re.IGNORECASE)
_ORDERS = ("%d.%m.", "%d %m ", "%m %d ", "%d %b ", "%d %B ", "%b %d ", "%B %d ")
_DAYS = ("%Y %m %d", "%Y.%m.%d", *(order + year for order in _ORDERS for year in ("%Y", "%y")))
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def write_csv(heading: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    # Quoted throughout, so that a spreadsheet that splits at semicolons cannot find a formula inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(heading)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for another encoding


def _as_text(cell: Any) -> Any:
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def read_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each with its line, but for blank ones and remarks."""
    lines = (line[0] for line in re.finditer(r".*\n?", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not cells[0].startswith("#"):
                yield reader.line_num, cells
    except csv.Error as error:
        raise Malformed(
            "not_csv", "Line {line} is not CSV ({detail}).", line=reader.line_num, detail=str(error)
        ) from None


def read_number(cell: str, line: int) -> float:
    text = re.sub(r"[\s'’]", "", cell).replace("−", "-")
    if re.fullmatch(r"[+-]?\d+[.,]\d{3}", text):
        raise _ambiguous(cell, line, "1234.5")
    with suppress(ValueError):
        return float(re.sub(r"[.,](?=\d{3}([.,]|$))", "", text).replace(",", "."))
    raise not_understood(cell)


def date_reader(cells: Iterable[str]) -> Callable[[str, int], int]:
    """Seconds since 1970. Whether 03/02 is in March or February, the file's other dates may tell."""
    days = {day: _readings(day) for day in {_TIME.split(cell)[0] for cell in cells}}
    fitting = Counter(form for readings in days.values() for form in readings)

    def read(cell: str, line: int) -> int:
        if re.fullmatch(r"[2-9]\d{4}([.,]\d+)?", cell):  # a spreadsheet's own count of days
            return round((float(cell.replace(",", ".")) - 25_569) * 86_400)
        day, *clock = _TIME.split(cell)
        if not (best := max(map(fitting.__getitem__, days[day]), default=0)):
            raise not_understood(cell)
        midnight, *others = {date for form, date in days[day].items() if fitting[form] == best}
        if others:
            raise _ambiguous(cell, line, "2024-12-31 19:30")
        hour, minutes, half, zone, _ = clock or ("12", ":00", None, None, None)
        hour = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
        return int(datetime.fromisoformat(f"{midnight}T{hour:02}{minutes}{zone or 'Z'}").timestamp())

    return read


def _readings(day: str) -> dict[str, str]:
    found = {}
    for form in _DAYS:
        with suppress(ValueError):
            found[form] = str(datetime.strptime(re.sub(r"[\s,/-]+", " ", day), form).date())
    return found


def not_understood(value: object) -> Malformed:
    return Malformed("not_understood", "{value} cannot be understood.", value=quote(value))


def _ambiguous(cell: str, line: int, example: str) -> Malformed:
    return Malformed(
        "ambiguous",
        "Line {line}: {value} can be read in two ways. Format that column like {example}, and save it again.",
        line=line,
        value=quote(cell),
        example=example,
    )
