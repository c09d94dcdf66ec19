// Who plays with whom, and who leads. The phone adds up itself, so that entries that wait count too.

import { list, placesWhere, range } from "/static/lib/ui.js";
import { sumOf } from "./sums.js";

/** Each seat's own `totals`; the `sides`, each with its `seats`, `names` and `total`; and the `best` of those. */
export function standing({ players, teams, highest_wins: highest }, rows) {
  const totals = players.map((_, seat) => sumOf(rows.map((row) => row[seat])));
  const sideOf = teams ?? range(players.length);
  const sides = [...new Set(sideOf)].map((side) => {
    const seats = placesWhere(sideOf, (each) => each === side);
    return { seats, names: list(seats.map((seat) => players[seat])), total: sumOf(seats.map((seat) => totals[seat])) };
  });
  const top = (highest ? Math.max : Math.min)(...sides.map(({ total }) => total));
  return { totals, sides, best: sides.filter(({ total }) => total === top) };
}
