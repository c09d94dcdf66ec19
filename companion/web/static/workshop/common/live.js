// A screen that follows the table, and what it has fetched from it.

import { Refused } from "../../lib/api.js";
import { patch } from "../../lib/dom.js";
import { table, watch } from "../../lib/state.js";

/**
 * Draws `draw(data, redraw)` on every change, and calls `load(data)` for fresh data after each one that was saved.
 * If the first load fails, so does the screen. After a later failure, what is there stays until the next event.
 */
export async function live(root, signal, load, draw) {
  let seq = table.state.seq;
  let data = await load();
  const redraw = () => signal.aborted || keepingFocus(root, () => patch(root, draw(data, redraw)));
  async function reload(wanted) {
    try {
      const fresh = await load(data);
      if (seq !== wanted) return;
      data = fresh;
      redraw();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      seq = null;
    }
  }
  watch((state) => {
    if (state.seq !== seq) reload((seq = state.seq));
    redraw();
  }, signal);
  return redraw;
}

/** When the control in use goes away, a keyboard carries on from the top of the screen. */
function keepingFocus(root, change) {
  const had = root.contains(document.activeElement);
  change();
  if (had && !root.contains(document.activeElement)) root.closest("main").focus();
}
