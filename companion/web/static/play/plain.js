// The board of a game that brings none: a button for each legal action.

import { get, position, words } from "../lib/api.js";
import { button, h, useLoad } from "../lib/ui.js";

export function board(view, ui) {
  const plays = Boolean(ui.act) && !view.over;
  const found = useLoad(() => plays && get(`/api/log/${view.played + 1}/choices`), [plays, position(view)]);
  const choice = ({ action, say }) => button(words(say), () => ui.act(action));
  return plays && h("div.scroll.stack", found?.choices.map(choice));
}
