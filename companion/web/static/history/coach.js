// The coach's look back at a finished game. A game's coach.js draws it, with `review(analysis, ui)`.

import { get } from "../lib/api.js";
import { loadStyles } from "../lib/assets.js";
import { fill, h, patch } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { table } from "../lib/state.js";
import { announce } from "../lib/toast.js";
import { heading, spinner } from "../lib/widgets.js";
import { words } from "../lib/words.js";
import { invitation } from "../workshop/common/parts.js";

export async function show(root, { summary, game }) {
  const top = heading(t("The coach"), `#/history/${summary.id}`);
  if (!table.hasKey) return fill(root, top, invitation(t("Join the table to ask the coach.")));
  fill(
    root,
    top,
    h("div.card.covered", game.cover(), h("div", spinner(t("The coach is going through the game…")))),
  );
  const [analysis, own] = await Promise.all([
    get(`/api/history/${summary.id}/analysis`),
    game.module("coach.js"),
    game.has("coach.css") && loadStyles(game.url("coach.css")),
  ]);
  const verdict = h("div.stack");
  const inWords = () =>
    h(
      "div.card.stack.worded",
      analysis.lines.map((line) => h("p", words(line, game.id))),
    );
  const ui = {
    game,
    summary,
    lasting: {},
    redraw: () => patch(verdict, own.review?.(analysis, ui) ?? inWords()),
  };
  ui.redraw();
  fill(root, top, verdict);
  announce(words(analysis.lines[0], game.id));
}
