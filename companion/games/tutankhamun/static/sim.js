// Tutankhamun on the simulated table.

import { t } from "/static/lib/ui.js";
import { PYRAMID } from "./path.js";

export const ACROSS = 14;

export function howTo({ asks }) {
  if (asks === "lay") return t("Click the tiles one by one, or have the rest shuffled and swept with the reader.");
  if (asks === "steal") return t("Click the faded tile that you steal, or press the cross.");
  if (asks === "mask" || asks === "lid")
    return t("Click the mask or your lid to play it, or press the cross.");
  return t("Click the tile that you take. That one tap is a whole turn.");
}

export const isGone = ({ laid }, { lying }) => Boolean(laid) && !lying.includes(laid);

export function standingOn({ piece, laid }, { pawns = [] }, game) {
  const position = piece === "pyramid" ? PYRAMID : laid;
  return pawns.map((at, seat) => at === position && game.avatar(seat));
}
