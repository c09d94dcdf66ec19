// The coach's look back at a finished game. A game's coach.js draws it, with `review(analysis, ui)`.

import { get, Refused, table, words } from "../lib/api.js";
import { announce, h, heading, invitation, note, spinner, t, useEffect, useLoad, useNotes } from "../lib/ui.js";

export async function screen({ summary, game }) {
  const own = await game.styled("coach");
  return h(
    "div.screen",
    heading(t("The coach"), `#/history/${summary.id}`),
    table.hasKey ? h(Coach, { summary, game, own }) : invitation(t("Join the table to ask the coach.")),
  );
}

function Coach({ own, ...ui }) {
  const analysis = useLoad(() => get(`/api/history/${ui.summary.id}/analysis`).catch((refusal) => refusal));
  const [lasting, setLasting] = useNotes();
  const lines = analysis?.lines?.map((line) => words(line, ui.game.id));
  useEffect(() => lines && announce(lines[0]), [analysis]);
  if (analysis instanceof Refused) return note("bad", analysis.message);
  const wait = spinner(t("The coach is going through the game…"));
  if (!analysis) return h("div.card.covered", ui.game.cover(), h("div", wait));
  const inWords = h("div.card.stack.worded", lines.map((line) => h("p", line)));
  return h("div.stack", own.review?.(analysis, { ...ui, lasting, setLasting }) ?? inWords);
}
