// A dialog that slides up from the bottom.

import { append, h, render } from "./dom.js";
import { useTable } from "./hooks.js";
import { t } from "./i18n.js";
import { button, iconButton } from "./widgets.js";

/**
 * Opens a sheet. A part of its content may be a function of `close`, which follows the table and may use hooks.
 * Returns `close(answer)`, and `closed`: a promise of the answer, which is undefined if the sheet was dismissed.
 */
export function sheet(title, ...content) {
  const dialog = append(document.body, "dialog", { class: "sheet", "aria-label": title });
  let resolve;
  const closed = new Promise((settle) => (resolve = settle));
  function close(answer) {
    resolve(answer);
    dialog.close();
    dialog.remove();
  }
  dialog.onclose = () => close();
  dialog.addEventListener("click", ({ target }) => target === dialog && close());
  addEventListener("hashchange", () => close(), { once: true });
  render(h(Sheet, { title, content, close }), dialog);
  closed.then(() => render(null, dialog));
  dialog.showModal();
  return { close, closed };
}

function Sheet({ title, content, close }) {
  useTable();
  const parts = content.map((part) => (typeof part === "function" ? part(close) : part));
  const closer = iconButton("close", t("Close"), () => close());
  return [h("div.sheet-head", h("h2", title), closer), h("div.sheet-body.stack", parts)];
}

/** Resolves with true if the player agrees. `text` may also be elements. */
export async function confirmed(title, text, yes) {
  const answers = (close) => [
    button(t("Cancel"), () => close()),
    button(yes, () => close(true), { class: "primary" }),
  ];
  const content = typeof text === "string" ? h("p", text) : text;
  return (await sheet(title, content, (close) => h("div.row.even", answers(close))).closed) === true;
}
