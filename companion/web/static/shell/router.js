// Shows the screen that the address names, and loads its code when it is first needed.
// A screen is a folder whose index.js exports `screen({parts, query, signal})`, which resolves with its elements.

import { Refused, table, watch, wear } from "../lib/api.js";
import { button, h, heading, note, render, t } from "../lib/ui.js";
import { tableIsBack } from "./recovery.js";

const FOLDERS = { new: "setup", join: "join", history: "history", workshop: "workshop", fix: "corrections" };

let leaving;

export async function route(main) {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  const [path, search] = location.hash.slice(2).split("?");
  const [name, ...parts] = path.split("/").filter(Boolean);
  const folder = Object.hasOwn(FOLDERS, name) ? FOLDERS[name] : "play";
  // A load that the old connection left hanging starts again with the new one.
  const { connection } = table;
  let loading = true;
  watch(() => loading && table.connection !== connection && route(main), signal);
  try {
    const { screen } = await import(`../${folder}/index.js`);
    if (signal.aborted) return;
    wear(null);
    document.body.dataset.screen = folder;
    render(null, main);
    main.scrollTop = 0;
    const content = await screen({ parts, query: new URLSearchParams(search), signal });
    if (!signal.aborted) render(content, main);
  } catch (error) {
    if (!signal.aborted) render(failure(error), main);
    if (!(error instanceof Refused)) throw error;
    if (error.status === 0) tableIsBack(signal).then(() => signal.aborted || route(main));
  } finally {
    loading = false;
  }
}

const failure = (error) =>
  h(
    "div.screen",
    heading(t("That did not load")),
    note("bad", (error instanceof Refused ? error : new Refused(0)).message),
    button(t("Try again"), () => location.reload(), { class: "primary" }),
  );
