// Shows the screen that the address names, and loads its code when it is first needed.

import { fill, h } from "../lib/dom.js";
import { wear } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { Refused } from "../lib/api.js";
import { table, watch } from "../lib/state.js";
import { button, heading, note } from "../lib/widgets.js";
import { tableIsBack } from "./recovery.js";

const FOLDERS = { new: "setup", join: "join", history: "history", workshop: "workshop", fix: "corrections" };

let leaving;

export function route(main) {
  addEventListener("hashchange", () =>
    open(main).then(() => main.contains(document.activeElement) || main.focus()),
  );
  return open(main);
}

async function open(main) {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  const [path, search] = location.hash.slice(2).split("?");
  const [name, ...parts] = path.split("/").filter(Boolean);
  const folder = Object.hasOwn(FOLDERS, name) ? FOLDERS[name] : "play";
  const root = h("div.screen");
  // A load that the old connection left hanging starts again with the new one.
  const { connection } = table;
  let loading = true;
  watch(() => loading && table.connection !== connection && open(main), signal);
  try {
    const { show } = await import(`../${folder}/index.js`);
    if (signal.aborted) return;
    wear(null);
    document.body.dataset.screen = folder;
    fill(main, root);
    main.scrollTop = 0;
    await show(root, { parts, query: new URLSearchParams(search), signal });
  } catch (error) {
    if (!signal.aborted) fill(main, failure(error));
    if (!(error instanceof Refused)) throw error;
    if (error.status === 0) tableIsBack(signal).then(() => signal.aborted || open(main));
  } finally {
    loading = false;
  }
}

const failure = (error) =>
  h(
    "div.screen",
    heading(t("That did not load")),
    note(
      "bad",
      error instanceof Refused
        ? error.message
        : t("The table does not answer. Check the Wi-Fi, and try again."),
    ),
    button(t("Try again"), () => location.reload(), { class: "primary" }),
  );
