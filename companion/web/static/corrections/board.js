// Giving the game in play the board as it is saved in the workshop.

import { request, table } from "../lib/api.js";
import { Form, h, same, sheet, t } from "../lib/ui.js";

/** The saved options of a catalog's entry that the game in play lacks. `own` is the game's corrections.js. */
export function outdated({ id, board, of_board: names }, own) {
  const { game, over, options } = table.state;
  if (game !== id || over || !own.boardFault?.(table.state)) return [];
  return names.filter((name) => name in board && !same(board[name], options[name]));
}

export function offerBoard(entry, own) {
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
