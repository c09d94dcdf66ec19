"""The walk by which a game teaches the dealing pad its colours."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

Signals = tuple[float, ...]
"""What the pad's sensors felt of one piece."""


@dataclass(frozen=True)
class Calibration(ABC):
    """How far the walk has come. It is over once each colour has been named for a sample of its own."""

    samples: tuple[Signals, ...] = ()
    colours: tuple[str, ...] = ()

    @property
    @abstractmethod
    def asks(self) -> str:
        """What the players are to do next, as a word for the game's page."""

    @abstractmethod
    def rested(self, signals: Signals) -> Self:
        """The walk after a piece was rested on the pad."""

    @abstractmethod
    def named(self, colour: str) -> Self:
        """The walk after a colour was pressed. Raises `Illegal`."""

    @abstractmethod
    def back(self) -> Self:
        """The walk before its last step."""

    def board(self, known: Mapping[str, Any]) -> dict[str, Any]:
        """The options of the owner's board that the finished walk adds to those that are `known`."""
        return {}
