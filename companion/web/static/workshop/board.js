// The owner's own board. A game's workshop-board.js has `editor(draft, change)` and `canSave(draft)`.

import { request, send, table } from "../lib/api.js";
import { button, Form, h, heading, live, same, sheet, t, toast, useDraft } from "../lib/ui.js";
import { catalogEntry, forGame } from "./games.js";

export const screen = (place) =>
  forGame(t("Board"), place, async ({ game, own }) => {
    const fixes = await game.module("corrections.js");
    const load = () => catalogEntry(game.id);
    return live(load, (entry, setEntry) => h(Editor, { entry, setEntry, own, fixes }));
  });

function Editor({ entry, setEntry, own, fixes }) {
  const [unsaved, setUnsaved] = useDraft(`board.${entry.id}`);
  const saved = { ...entry.defaults[entry.players[0]], ...entry.board };
  const draft = { ...saved, ...unsaved };
  const changed = !same(draft, saved);
  async function save() {
    if (!(await send("PUT", `/api/boards/${entry.id}`, unsaved))) return;
    const now = { ...entry, board: { ...entry.board, ...unsaved } };
    setEntry(now);
    setUnsaved((latest) => (same(latest, unsaved) ? undefined : latest));
    toast(t("The board is saved for your next games."));
    if (outdated(now, fixes).length) offerBoard(now, fixes);
  }
  return [
    heading(t("Board"), "#/workshop"),
    !changed &&
      outdated(entry, fixes).length > 0 &&
      button(t("Use it in the game in play"), () => offerBoard(entry, fixes), { icon: "play" }),
    own.editor(draft, (options) => setUnsaved((latest) => ({ ...latest, ...options }))),
    h(
      "div.bottom-bar.row.even",
      button(t("Discard"), () => setUnsaved(undefined), { disabled: !changed }),
      button(t("Save"), save, { class: "primary", disabled: !changed || !own.canSave(draft) }),
    ),
  ];
}

/** The saved options of a catalog's entry that the game in play lacks. `own` is the game's corrections.js. */
function outdated({ id, board, of_board: names }, own) {
  const { game, over, options } = table.state;
  if (game !== id || over || !own.boardFault?.(table.state)) return [];
  return names.filter((name) => name in board && !same(board[name], options[name]));
}

function offerBoard(entry, own) {
  async function save() {
    // The first option comes last, since only the last correction can be taken back.
    for (const option of outdated(entry, own).reverse()) {
      const change = { type: "board", option, value: entry.board[option] };
      await request("POST", "/api/corrections", { seq: table.state.seq, change });
    }
    location.hash = "#/";
  }
  const text = h("p", t("That game began on another board. All that was played is kept."));
  sheet(t("Use it in the game in play?"), (close) =>
    h(Form, { save, close, no: t("Not now"), yes: t("Use it") }, text),
  );
}
