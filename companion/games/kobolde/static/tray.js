// Playing with the tray: the phone stands in for the buttons and the players' cards.

import { changeGame } from "/static/lib/api.js";
import { h, seatClass, t } from "/static/lib/ui.js";
import { gem } from "./look.js";

/** Whether the table follows the magic crystal, so that a colour is all that it needs to hear. */
export const byTray = (view) => Boolean(view.tray?.works && view.tray.calibrated && !view.options.on_screen);

export const press = (button) => changeGame("/api/gestures", { press: button });

/** The actor's button is always there, so that the board keeps its size. It waits for a called step’s verdict. */
export function findButtons(view, { game, act }) {
  const seats = [...new Set([...view.finders, view.to_act])].filter((seat) => !view.sought[seat]);
  function finder(seat) {
    const disabled = !view.finders.includes(seat) || (seat === view.to_act && Boolean(view.prompt?.colour));
    const props = { key: seat, class: seatClass(seat), disabled, onclick: () => act({ type: "find", seat }) };
    const label = h("span.clip", t("{player} found one", { player: view.players[seat] }));
    return h("button.found-one", props, game.avatar(seat), label, gem(null, game));
  }
  return seats.length > 0 && h("div.found-row", seats.map(finder));
}
