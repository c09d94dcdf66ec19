// The pieces as they were laid out for the table's game. What they look like is in the game's corrections.js.

import { table } from "../lib/api.js";
import { h, image, placeMark, range } from "../lib/ui.js";

/** Those entries of the log, or of its choices, that lay a piece out. */
export const laysIn = (entries, game) =>
  entries.filter(({ action }) => game.isLay(table.state.options.mode, action));

/** A few laid pieces in a row, with those at the `stressed` places standing out. Places count from 1. */
export function stretch(pieces, game, stressed, reach = 2) {
  const places = range(pieces.length, 1).filter((place) =>
    stressed.some((centre) => Math.abs(place - centre) <= reach),
  );
  const laid = (place) =>
    h("span", { class: stressed.includes(place) && "stressed" }, game.picture(pieces[place - 1]), placeMark(place));
  return image("span.stretch", places.map((place) => game.name(pieces[place - 1])).join(", "), places.map(laid));
}
