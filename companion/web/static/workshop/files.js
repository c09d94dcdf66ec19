// Files on their way to the table, and from it.

import { ifRefused, Refused, request } from "../lib/api.js";
import { append, button, h, menuRow, note, sheet, t } from "../lib/ui.js";

/** A menu row that saves what is at `href`. */
export const downloadRow = (label, href, help) => menuRow("download", label, href, help, { download: "" });

/** Lets the owner choose a file. Resolves with it, or with nothing. */
export async function chooseFile() {
  const input = append(document.body, "input", { type: "file", hidden: "" });
  await new Promise((resolve) => Object.assign(input, { onchange: resolve, oncancel: resolve }).click());
  input.remove();
  return input.files[0];
}

/** Resolves with the answer, or with null once a refusal is shown. */
export const sendFile = (method, path, file) =>
  explaining(t("That file was not taken"), () => request(method, path, file), t("Nothing was changed."));

/**
 * For a file that the table may withhold: a plain link would lose the reason.
 * `explainers` may have, by its code, a function that shows a refusal better.
 */
export const download = (path, name, explainers = {}) =>
  explaining(t("No download"), async () => {
    const response = await fetch(path).catch(() => null);
    const file = response?.ok && (await response.blob().catch(() => null));
    if (!file) {
      const refusal = await response?.json().catch(() => null);
      if (explainers[refusal?.code]) return explainers[refusal.code](refusal.params);
      throw new Refused(response?.status ?? 0, refusal);
    }
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });

/** The cause stays on the screen until it has been read. */
function explaining(title, job, comfort) {
  function explain({ message }) {
    sheet(title, note("bad", message), comfort && h("p", comfort), (close) => button(t("OK"), () => close()));
    return null;
  }
  return job().catch(ifRefused(explain));
}
