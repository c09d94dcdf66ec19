// The board of a game that brings none: a button for each legal action.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { useLoad } from "../lib/hooks.js";
import { position } from "../lib/state.js";
import { button } from "../lib/widgets.js";
import { words } from "../lib/words.js";

export function board(view, ui) {
  const plays = Boolean(ui.act) && !view.over;
  const found = useLoad(() => plays && get(`/api/log/${view.played + 1}/choices`), [plays, position(view)]);
  const choice = ({ action, say }) => button(words(say), () => ui.act(action));
  return plays && h("div.scroll.stack", found?.choices.map(choice));
}
