// A dialog that slides up from the bottom.

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { button, iconButton } from "./widgets.js";

/**
 * Opens a sheet. Returns `body`, to fill or patch; `close(answer)`; and `closed`, a promise of the answer,
 * which is undefined if the sheet was dismissed.
 */
export function sheet(title, ...content) {
  const body = h("div.sheet-body.stack", content);
  const { promise: closed, resolve } = deferred();
  const close = (answer) => {
    resolve(answer);
    dialog.close();
    dialog.remove();
  };
  const dialog = h(
    "dialog.sheet",
    { "aria-label": title, onclose: () => close(), onclick: (event) => event.target === dialog && close() },
    h(
      "div.sheet-head",
      h("h2", title),
      iconButton("close", t("Close"), () => close()),
    ),
    body,
  );
  addEventListener("hashchange", () => close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
  return { body, close, closed };
}

function deferred() {
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  return { promise, resolve };
}

/** Resolves with true if the player agrees. */
export async function confirmed(title, text, yes) {
  const { close, closed } = sheet(
    title,
    h("p", text),
    h(
      "div.row.even",
      button(t("Cancel"), () => close()),
      button(yes, () => close(true), { class: "primary" }),
    ),
  );
  return (await closed) === true;
}
