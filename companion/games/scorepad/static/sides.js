// Who plays with whom, and who leads. The phone adds up itself, so that entries that wait count too.

import { list } from "/static/lib/i18n.js";
import { sumOf } from "./sums.js";

/** Each seat's own `totals`; the `sides`, each with its `seats`, `names` and `total`; and the `best` of those. */
export function standing({ players, teams, highest_wins: highest }, rows) {
  const seats = [...players.keys()];
  const totals = seats.map((seat) => sumOf(rows.map((row) => row[seat])));
  const sides = [...new Set(teams ?? seats)]
    .map((team) => seats.filter((seat) => (teams ?? seats)[seat] === team))
    .map((seats) => ({
      seats,
      names: list(seats.map((seat) => players[seat])),
      total: sumOf(seats.map((seat) => totals[seat])),
    }));
  const top = (highest ? Math.max : Math.min)(...sides.map(({ total }) => total));
  return { totals, sides, best: sides.filter(({ total }) => total === top) };
}
