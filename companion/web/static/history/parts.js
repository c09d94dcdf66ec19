// What several pages of the history show.

import { outlines } from "../lib/api.js";
import { dateText, figure, h, heading, pawn, sprite, sum, t, tabs } from "../lib/ui.js";

/** `current` is the address of the page that shows. */
export const top = (current) => [
  heading(t("History")),
  tabs({ "#/history": t("Games"), "#/history/players": t("Players") }, current),
];

/** One of `games`, or a plain stand-in for a game that is not installed. */
export const gameOf = (games, id) =>
  Object.hasOwn(games, id) ? games[id] : { look: {}, avatar: pawn, cover: () => sprite("cover", "cover") };

export const when = ({ started, date_sure: sure }) =>
  sure ? dateText(started) : t("{date} (date not certain)", { date: dateText(started) });

export const crown = () => [sprite("crown"), h("span.unseen", t("Winner"))];

/** What was played. A game's own title may be translated. */
export const titleOf = ({ game, title, titled }) =>
  titled || !Object.hasOwn(outlines, game) ? title : outlines[game].title;

/** The address of the list of one title's games. */
export const gamesOf = ({ game, title }) => `#/history?${new URLSearchParams({ game, title })}`;

export const isLost = ({ over, winnable, winners }) => over && winnable && !winners.length;

const teamOf = (team, count, scores) =>
  (count > 1 ? t("Team {number}", { number: team + 1 }) : t("Together")) +
  (scores.some((score) => score !== null) ? `: ${figure(sum(scores))}` : "");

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
