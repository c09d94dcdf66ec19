// Fixing the score pad from the list of all entries. A touch on the paper is the shorter way.

import { table } from "/static/lib/api.js";
import { figure, h, sheet, t, useState } from "/static/lib/ui.js";
import { Keypad } from "./keypad.js";
import { rowName } from "./look.js";
import { hasPoints, valueOf } from "./sums.js";

export function steps({ action: { type, round, seat } }, state, game) {
  if (type !== "points") return undefined;
  return [
    { ask: t("What happened?"), label: state.options.categories?.[round - 1] ?? t("Points in round {round}", { round }) },
    { ask: t("Whose points?"), label: state.players[seat], lead: game.avatar(seat) },
  ];
}

export async function complete(action, context) {
  if (action.type !== "points") return action;
  const fields = await askPoints(action, context);
  return fields && { ...action, ...fields };
}

/** From the action, since a choice or an amendment has other points than its words. */
export const brief = ({ round, points }) =>
  points !== undefined && `${rowName(table.state.options, round)}: ${figure(points)}`;

export const amendments = (action, context) =>
  action.type === "points" ? [["edit", t("The points were different"), () => askPoints(action, context)]] : [];

const askPoints = (action, { game, state }) =>
  sheet(t("How many points?"), (close) => h(Points, { action, game, state, close })).closed;

function Points({ action: { round, seat, points: old = null }, game, state, close }) {
  const [text, type] = useState("");
  const enter = { label: t("OK"), job: () => close({ points: hasPoints(text) ? valueOf(text) : (old ?? 0) }) };
  const cell = { row: rowName(state.options, round), seat, player: state.players[seat], old, text };
  return h(Keypad, { cell, game, type, enter });
}
