// Short remarks that go away by themselves, and remarks for screen readers only.

import { fill, h } from "./dom.js";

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

export const announce = (text) => fill(reader, h("p", text));
