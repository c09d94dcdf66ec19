// The board of a game that brings none: a button for each legal action.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { words } from "../lib/words.js";

export function board(view, ui) {
  if (!ui.act || view.over) return null;
  ui.turn.asked ??= get(`/api/log/${view.played + 1}/choices`).then(({ choices }) => {
    ui.turn.choices = choices;
    ui.redraw();
  });
  return h(
    "div.scroll.stack",
    ui.turn.choices?.map(({ action, say }) => button(words(say), () => ui.act(action))),
  );
}
