// What several pages of the history show.

import { t } from "../lib/i18n.js";
import { heading } from "../lib/widgets.js";
import { dateText, tabs } from "../workshop/common/parts.js";

export const top = (current) => [
  heading(t("History")),
  tabs(
    [
      ["games", t("Games"), "#/history"],
      ["players", t("Players"), "#/history/players"],
    ],
    current,
  ),
];

export function when({ started, date_sure: sure }) {
  return sure ? dateText(started) : t("{date} (date not certain)", { date: dateText(started) });
}

/** The seats, winners first and then by score. Seats that are level share a `rank`. */
export function ranking({ players, scores, winners, bots }, game) {
  const seats = players.map((name, seat) => ({
    seat,
    name,
    score: scores[seat],
    won: winners.includes(seat),
    bot: bots[seat],
  }));
  const order = (one, other) =>
    other.won - one.won || (one.score - other.score) * (game.highestWins ? -1 : 1);
  const rank = (entry) => (entry.won ? 1 : 1 + seats.filter((other) => order(other, entry) < 0).length);
  return seats.map((entry) => ({ ...entry, rank: rank(entry) })).sort(order);
}
