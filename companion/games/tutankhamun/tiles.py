"""What is in the box."""

from typing import NamedTuple

from companion.engine import fields

VALUES = {f"{value}{letter}": value for value in (8, 6, 4, 2, 1) for letter in "abc"}
"""The kinds of treasure. Each has as many tiles as its value."""
ON_PATH = VALUES | {"coins": 3, "lid": 3}
PATH_LENGTH = sum(ON_PATH.values())
PYRAMID = PATH_LENGTH + 1
START_SCORES = {2: 26, 3: 26, 4: 20, 5: 16, 6: 14}

any_tile = fields.one_of([*ON_PATH, "mask"])


class Tile(NamedTuple):
    kind: str
    tag: str | None = None
