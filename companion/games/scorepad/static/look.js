// The score pad has no pieces, and keeps the table's own pawns.

import { t, tn } from "/static/lib/ui.js";

export const tagline = () => t("For any game on your shelf. You enter the points, and it adds up.");

/** A fraction takes the same form as 2 in every one of our languages. */
export const scoreUnit = (score) => tn("point", "points", score % 1 ? 2 : Math.abs(score));

/** Its board takes entries after the end, so the history can offer it. */
export const CORRECTS_PAST = true;

export const rowName = ({ categories }, round) => categories?.[round - 1] ?? t("Round {round}", { round });

/** Who wins, and the target. */
export const goal = ({ lowest_wins: lowest, target, together, teams }) => [
  ...(together ? [t("Together")] : teams ? [t("In teams")] : []),
  ...(together && !target ? [] : [lowest ? t("Lowest wins") : t("Highest wins")]),
  ...(target ? [t("Target: {target}", { target })] : []),
];
