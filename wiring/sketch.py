"""The few shapes that the kit's pictures are made of, as SVG in one style."""

from collections.abc import Sequence
from html import escape
from typing import Literal

import svg

Point = tuple[float, float]

INK = "#22272e"
FAINT = "#7d8590"
COLOURS = {
    "black": "#24292f",
    "blue": "#2f6fde",
    "brown": "#8d5a3b",
    "green": "#2a9d55",
    "grey": "#9aa1a9",
    "orange": "#f08a24",
    "pink": "#f27ba6",
    "red": "#dc3a35",
    "violet": "#8d54d6",
    "white": "#f6f6f2",
    "yellow": "#f4cd2e",
}


class Sketch:
    def __init__(self, title: str, width: int, height: int) -> None:
        self._size = width, height
        self._shapes: list[svg.Element] = [svg.Title(text=escape(title))]
        self.box((0, 0), (width, height), "#fff")  # readable on a dark page too

    def box(
        self, corner: Point, size: Point, fill: str, *, radius: float = 0, edge: str | None = None
    ) -> None:
        (x, y), (width, height) = _rounded(corner), _rounded(size)
        shape = svg.Rect(x=x, y=y, width=width, height=height, rx=radius or None, fill=fill, stroke=edge)
        self._shapes.append(shape)

    def disc(self, centre: Point, radius: float, fill: str, *, edge: str | None = None) -> None:
        x, y = _rounded(centre)
        self._shapes.append(svg.Circle(cx=x, cy=y, r=round(radius, 1), fill=fill, stroke=edge))

    def line(
        self, points: Sequence[Point], colour: str = INK, width: float = 1, *, dashes: Sequence[float] = ()
    ) -> None:
        self._shapes.append(
            svg.Polyline(
                points=[svg.Point(*_rounded(point)) for point in points],
                fill="none",
                stroke=colour,
                stroke_width=width,
                stroke_dasharray=[*dashes] or None,
                stroke_linecap="round",
                stroke_linejoin="round",
            )
        )

    def wire(self, points: Sequence[Point], colour: str) -> None:
        self.line(points, INK, 6.5)
        self.line(points, COLOURS[colour], 4.5)

    def text(
        self,
        at: Point,
        words: str,
        size: int = 14,
        *,
        anchor: Literal["start", "middle", "end"] = "middle",
        colour: str = INK,
        bold: bool = False,
        upwards: bool = False,
    ) -> None:
        """Words whose middle line passes through `at`."""
        x, y = _rounded(at)
        self._shapes.append(
            svg.Text(
                x=x,
                y=round(y + 0.35 * size, 1),
                text=escape(words),
                font_size=size,
                text_anchor=anchor,
                fill=colour,
                font_weight="bold" if bold else None,
                transform=[svg.Rotate(-90, x, y)] if upwards else None,
            )
        )

    def __str__(self) -> str:
        width, height = self._size
        view, font = svg.ViewBoxSpec(0, 0, width, height), "font-family: Helvetica, Arial, sans-serif"
        return f"{svg.SVG(width=width, height=height, viewBox=view, style=font, elements=self._shapes)}\n"


def _rounded(point: Point) -> Point:
    return round(float(point[0]), 1), round(float(point[1]), 1)
