// The pieces as they were laid out for the table's game. What they look like is in the game's corrections.js.

import { h } from "../../lib/dom.js";
import { table } from "../../lib/state.js";
import { placeMark } from "./parts.js";

/** Those entries of the log, or of its choices, that lay a piece out. */
export const laysIn = (entries, game) =>
  entries.filter(({ action }) => game.isLay(table.state.options.mode, action));

/** A few laid pieces in a row, with those at the `stressed` places standing out. Places count from 1. */
export function stretch(pieces, game, stressed, reach = 2) {
  const near = (place) => stressed.some((centre) => Math.abs(place - centre) <= reach);
  const shown = pieces
    .map((piece, index) => ({ piece, place: index + 1 }))
    .filter(({ place }) => near(place));
  return h(
    "span.stretch",
    { role: "img", "aria-label": shown.map(({ piece }) => game.name(piece)).join(", ") },
    shown.map(({ piece, place }) =>
      h("span", { class: stressed.includes(place) && "stressed" }, game.picture(piece), placeMark(place)),
    ),
  );
}
