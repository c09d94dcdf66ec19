// Short remarks that go away by themselves, and remarks for screen readers only.

import { append } from "./dom.js";

const READ_MS = 1000;

const shelf = append(document.body, "div", { class: "toasts", role: "status" });
const reader = append(document.body, "div", { class: "unseen", role: "log", "aria-live": "polite" });

/** `tone` is "good" or "bad". */
export function toast(text, tone = "good") {
  // An open dialog covers everything that is not inside it.
  const top = document.querySelector("dialog[open]") ?? document.body;
  if (shelf.parentNode !== top) top.append(shelf);
  shelf.replaceChildren();
  const note = Object.assign(append(shelf, "p", { class: `toast ${tone}` }), { textContent: text });
  setTimeout(() => note.remove(), 3000 + 50 * text.length);
}

/** An earlier text goes once a screen reader has had the time to take it up. */
export function announce(text) {
  for (const old of [...reader.children]) if (performance.now() - old.since > READ_MS) old.remove();
  Object.assign(append(reader, "p"), { textContent: text, since: performance.now() });
}
