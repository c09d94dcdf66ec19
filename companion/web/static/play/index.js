// The table's game, live.

import { fill, h } from "../lib/dom.js";
import { watch } from "../lib/state.js";
import { liveView } from "./live.js";
import { hintButton, panel } from "./panels.js";

export function show(root, { signal }) {
  const draw = liveView(root, signal, { panel, tool: hintButton });
  watch((state) => {
    root.classList.toggle("at-play", Boolean(state.game));
    if (state.game) draw(state);
    else if (!root.querySelector(".welcome")) welcome(root);
  }, signal);
}

async function welcome(root) {
  const shelf = h("div.welcome.stack");
  fill(root, shelf);
  await (await import("../setup/shelf.js")).showShelf(shelf);
}
