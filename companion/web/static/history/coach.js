// The coach's look back at a finished game. A game's coach.js draws it, with `review(analysis, ui)`.

import { get, Refused } from "../lib/api.js";
import { loadStyles } from "../lib/assets.js";
import { h } from "../lib/dom.js";
import { useEffect, useLoad, useNotes } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { table } from "../lib/state.js";
import { announce } from "../lib/toast.js";
import { heading, note, spinner } from "../lib/widgets.js";
import { words } from "../lib/words.js";
import { invitation } from "../workshop/common/parts.js";

export async function screen({ summary, game }) {
  const [own] = await Promise.all([game.module("coach.js"), game.has("coach.css") && loadStyles(game.url("coach.css"))]);
  return h(
    "div.screen",
    heading(t("The coach"), `#/history/${summary.id}`),
    table.hasKey ? h(Coach, { summary, game, own }) : invitation(t("Join the table to ask the coach.")),
  );
}

function Coach({ own, ...ui }) {
  const analysis = useLoad(() => get(`/api/history/${ui.summary.id}/analysis`).catch((refusal) => refusal));
  if (analysis instanceof Refused) return note("bad", analysis.message);
  if (analysis) return h(Review, { analysis, own, ...ui });
  return h("div.card.covered", ui.game.cover(), h("div", spinner(t("The coach is going through the game…"))));
}

function Review({ analysis, own, ...ui }) {
  const [lasting, setLasting] = useNotes();
  const lines = analysis.lines.map((line) => words(line, ui.game.id));
  useEffect(() => announce(lines[0]), []);
  const inWords = h("div.card.stack.worded", lines.map((line) => h("p", line)));
  return h("div.stack", own.review?.(analysis, { ...ui, lasting, setLasting }) ?? inWords);
}
