// Giving the game in play the board as it is saved in the workshop.

import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sheet } from "../lib/sheet.js";
import { table } from "../lib/state.js";
import { button } from "../lib/widgets.js";
import { form, submit } from "../workshop/common/parts.js";

/** The saved options of a catalog's entry that the game in play lacks. `own` is the game's corrections.js. */
export function outdated({ id, board, of_board: names }, own) {
  const { game, over, options } = table.state;
  if (game !== id || over || !own.boardFault?.(table.state)) return [];
  return names.filter((name) => name in board && JSON.stringify(board[name]) !== JSON.stringify(options[name]));
}

export function offerBoard(entry, own) {
  async function use() {
    // The first option comes last, since only the last correction can be taken back.
    for (const option of outdated(entry, own).reverse()) {
      const change = { type: "board", option, value: entry.board[option] };
      await request("POST", "/api/corrections", { seq: table.state.seq, change });
    }
    close();
    location.hash = "#/";
  }
  const { close } = sheet(
    t("Use it in the game in play?"),
    form(use, h("p", t("That game began on another board. All that was played is kept.")), [
      button(t("Not now"), () => close()),
      submit(t("Use it")),
    ]),
  );
}
