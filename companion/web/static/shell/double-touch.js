// The second touch of a double one never lands on a control that the first one put under the finger.

import { REACTION_MS } from "../lib/api.js";

const CONTROLS = "a, button, input, label, select, summary, dialog";
const MARK = "data-unready";

export function guardTouch({ target, clientX, clientY, detail }) {
  // A click by keyboard has no count, and no place.
  const touched = detail && target.closest(CONTROLS);
  if (!touched) return;
  const marked = new Set();
  const watcher = new MutationObserver(() => {
    const under = document.elementFromPoint(clientX, clientY)?.closest(CONTROLS);
    if (!under || under.contains(touched) || touched.contains(under) || under.hasAttribute(MARK)) return;
    // A sheet that has just opened is still sliding, so any part of it may come to lie there.
    const sheet = under.closest("dialog");
    const fresh = sheet && sheet !== openBefore ? sheet : under;
    fresh.setAttribute(MARK, "");
    marked.add(fresh);
  });
  const openBefore = touched.closest("dialog");
  watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  setTimeout(() => {
    watcher.disconnect();
    for (const control of marked) control.removeAttribute(MARK);
  }, REACTION_MS);
}
