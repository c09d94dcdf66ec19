// Short remarks that go away by themselves, and remarks for screen readers only.

import { fill, h } from "./dom.js";

const READ_MS = 1000;

const shelf = h("div.toasts", { role: "status" });
const reader = h("div.unseen", { role: "log", "aria-live": "polite" });
document.body.append(shelf, reader);

/** `tone` is "good" or "bad". */
export function toast(text, tone = "good") {
  const note = h("p.toast", { class: tone }, text);
  // An open dialog covers everything that is not inside it.
  const top = document.querySelector("dialog[open]") ?? document.body;
  if (shelf.parentNode !== top) top.append(shelf);
  fill(shelf, note);
  setTimeout(() => note.remove(), 3000 + 50 * text.length);
}

/** An earlier text goes once a screen reader has had the time to take it up. */
export function announce(text) {
  for (const old of [...reader.children]) if (performance.now() - old.since > READ_MS) old.remove();
  reader.append(Object.assign(h("p", text), { since: performance.now() }));
}
