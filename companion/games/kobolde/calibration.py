"""Calibrating the pad: one section in four rotations, and the goblin that each one shows."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from companion.engine import Calibration, Illegal, Signals


class QuarterTurns(Calibration):
    """Each rotation is a quarter turn clockwise on, so the colours come in the corners' order."""

    @property
    def asks(self) -> str:
        return "colour" if len(self.samples) > len(self.colours) else "section"

    def rested(self, signals: Signals) -> Self:
        return replace(self, samples=(*self.samples[: len(self.colours)], signals))

    def named(self, colour: str) -> Self:
        if self.asks == "section":
            raise Illegal("section_first", "First rest the section on the pad.")
        if colour in self.colours:
            raise Illegal(
                "colour_taken",
                "{colour} was shown before. Check that the magic crystal is not twisted.",
                colour=colour,
            )
        return replace(self, colours=(*self.colours, colour))

    def back(self) -> Self:
        if self.asks == "colour":
            return replace(self, samples=self.samples[:-1])
        return replace(self, colours=self.colours[:-1])

    def board(self, known: Mapping[str, Any]) -> dict[str, Any]:
        """The pad shows only the corners' order. The tray has also shown which is at the back left."""
        return {} if known.get("places") else {"corners": list(self.colours)}
