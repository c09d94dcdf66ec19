// What several pages of the history show.

import { sprite } from "../lib/assets.js";
import { t } from "../lib/i18n.js";
import { heading, pawn } from "../lib/widgets.js";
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

/** One of `games`, or a plain stand-in for a game that is not installed. */
export const gameOf = (games, id) =>
  Object.hasOwn(games, id)
    ? games[id]
    : { title: id, look: {}, avatar: pawn, cover: () => sprite("cover", "cover") };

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
  // Only a game that is installed can say whether a high score is good.
  const direction = { true: -1, false: 1 }[game.highestWins] ?? 0;
  const order = (one, other) => other.won - one.won || (one.score - other.score) * direction;
  const rank = (entry) => (entry.won ? 1 : 1 + seats.filter((other) => order(other, entry) < 0).length);
  return seats.map((entry) => ({ ...entry, rank: rank(entry) })).sort(order);
}
