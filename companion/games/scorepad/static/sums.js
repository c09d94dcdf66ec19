// Adding up: what is typed for one cell, such as "12+5-3", and the standing.

import { figure, list, placesWhere, range, t } from "/static/lib/ui.js";

const MOST_POINTS = 999_999_999;

export const POINT = figure(0.5)[1];

const termsOf = (text) => (text.match(/-?(\d+\.?\d*|\.\d+)/g) ?? []).map(Number);

/** In hundredths, since 0.1 + 0.2 is not 0.3. Blanks count as 0. */
const sumOf = (terms) => terms.reduce((sum, term) => sum + Math.round(term * 100), 0) / 100;

/** A minus after a lone number makes it negative, as many people type it. */
export const valueOf = (text) => (/^[\d.]+-$/.test(text) ? 0 - sumOf(termsOf(text)) : sumOf(termsOf(text)));

/** Why the text cannot be written down, if it cannot. */
export function faultOf(text) {
  if (/[^\d.+-]|\.\d*\./.test(text)) return t("Not a number");
  if (/\.\d{3}/.test(text)) return t("Two decimals at most");
  if ([valueOf(text), ...termsOf(text)].some((value) => Math.abs(value) > MOST_POINTS)) return t("Too large");
}

/** Whether there are points to write down. A sign alone is none. */
export const hasPoints = (text) => /\d/.test(text) && !faultOf(text);

/**
 * The text after one more key. A plus adds to the points that the cell has, and all else replaces them.
 * A key that cannot be used stays in the text: without it, the keys after it would make another number.
 */
export function typed(text, key, old) {
  if (key === "Backspace") return text.slice(0, -1);
  if (key === "+" && !text) return old == null ? "" : `${old}+`;
  if (key === "-" && text.endsWith("-")) return text.slice(0, -1);
  if (/\d/.test(key)) return text.replace(/(^|[+-])0$/, "$1") + key;
  return (/[+-]/.test(key) ? text.replace(/[+-]$/, "") : text) + key.replace(",", ".");
}

/** The sum and its result, or the text alone. */
export const worked = (text) =>
  text.replaceAll("-", "−").replaceAll(".", POINT) +
  (hasPoints(text) && /[\d.][+-][\d.]|[\d.]-$/.test(text) ? ` = ${figure(valueOf(text))}` : "");

/** Each seat's own `totals`; the `sides`, each with its `seats`, `names` and `total`; and the `best` of those. */
export function standing({ players, teams, highest_wins: highest }, rows) {
  // The phone adds up itself, so that entries that wait count too.
  const totals = players.map((_, seat) => sumOf(rows.map((row) => row[seat])));
  const sideOf = teams ?? range(players.length);
  const sides = [...new Set(sideOf)].map((side) => {
    const seats = placesWhere(sideOf, (each) => each === side);
    return { seats, names: list(seats.map((seat) => players[seat])), total: sumOf(seats.map((seat) => totals[seat])) };
  });
  const top = (highest ? Math.max : Math.min)(...sides.map(({ total }) => total));
  return { totals, sides, best: sides.filter(({ total }) => total === top) };
}
