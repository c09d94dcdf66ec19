// What several pages of the history show.

import { sprite } from "../lib/assets.js";
import { outlines } from "../lib/games.js";
import { figure, t } from "../lib/i18n.js";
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
    : { look: {}, avatar: pawn, cover: () => sprite("cover", "cover") };

export function when({ started, date_sure: sure }) {
  return sure ? dateText(started) : t("{date} (date not certain)", { date: dateText(started) });
}

/** What was played. A game's own title may be translated. */
export const titleOf = ({ game, title, titled }) =>
  titled || !Object.hasOwn(outlines, game) ? title : outlines[game].title;

/** The address of the list of one title's games. */
export const gamesOf = ({ game, title }) => `#/history?${new URLSearchParams({ game, title })}`;

export const isLost = ({ over, winnable, winners }) => over && winnable && !winners.length;

const teamOf = (team, count, scores) =>
  (count > 1 ? t("Team {number}", { number: team + 1 }) : t("Together")) +
  (scores.some((score) => score !== null) ? `: ${figure(scores.reduce((sum, score) => sum + score, 0))}` : "");

/** The seats, the best first. Those that are level share a `rank`. */
export const ranking = ({ players, scores, winners, bots, ranks, teams }) =>
  players
    .map((name, seat) => ({
      seat,
      name,
      score: scores[seat],
      won: winners.includes(seat),
      bot: bots[seat],
      team: teams && teamOf(teams[seat], new Set(teams).size, scores.filter((_, other) => teams[other] === teams[seat])),
      rank: ranks[seat],
    }))
    .sort((one, other) => one.rank - other.rank || (teams ? teams[one.seat] - teams[other.seat] : 0));
