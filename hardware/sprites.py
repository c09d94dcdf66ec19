"""The pages' own pictures, cut out of their sprite sheets, so that paper and screen look alike."""

import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from pathlib import Path
from xml.etree.ElementTree import Element, parse, tostring

_SVG = "{http://www.w3.org/2000/svg}"


class Sprites:
    """Makes a symbol into an SVG file with no `use` and no CSS variable, which a PDF can hold."""

    def __init__(self, sheets: Iterable[Path]) -> None:
        self._parts = {
            part.attrib["id"]: part for sheet in sheets for part in parse(sheet).iterfind("*[@id]")
        }

    def picture(self, name: str, paint: Mapping[str, str]) -> bytes:
        """`paint` has what a style sheet would give: attributes, and variables such as `--hue`."""
        symbol, root = self._parts[name], Element(f"{_SVG}svg")
        root.set("viewBox", symbol.attrib["viewBox"])
        gradients = Element(f"{_SVG}defs")
        gradients.extend(part for part in self._parts.values() if part.tag.endswith("Gradient"))
        for stop in gradients.iter(f"{_SVG}stop"):
            stop.attrib.setdefault("offset", "0")  # as browsers do, and fpdf2 does not
        group = Element(f"{_SVG}g", {key: value for key, value in paint.items() if not key.startswith("--")})
        group.extend(map(self._expanded, symbol))
        root.extend([gradients, group])
        text = tostring(root, "unicode", xml_declaration=True)
        return re.sub(r"var\(([\w-]+)(?:, ([^)]+))?\)", lambda var: paint.get(var[1], var[2]), text).encode()

    def _expanded(self, part: Element) -> Element:
        copy = deepcopy(part)
        if part.tag != f"{_SVG}use":
            copy[:] = map(self._expanded, part)
            return copy
        given = copy.attrib
        used = self._parts[given.pop("href").removeprefix("#")]
        moves = [given.get("transform", ""), f"translate({given.pop('x', 0)} {given.pop('y', 0)})"]
        if box := used.get("viewBox"):
            width, height = map(float, box.split()[2:])
            scale = min(float(given.pop("width")) / width, float(given.pop("height")) / height)
            moves.append(f"scale({scale})")
        group = Element(f"{_SVG}g", given, transform=" ".join(moves).strip())
        group.extend(map(self._expanded, used if box else [used]))
        return group
