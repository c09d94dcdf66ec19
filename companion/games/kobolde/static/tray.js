// Playing with the tray: the phone stands in for the buttons and the players' cards.

import { changeGame } from "/static/lib/api.js";
import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { seatClass } from "/static/lib/widgets.js";
import { gem } from "./look.js";

/** Whether the table follows the magic crystal, so that a colour is all that it needs to hear. */
export const byTray = (view) => Boolean(view.tray?.works && view.tray.calibrated && !view.options.on_screen);

export const press = (button) => changeGame("/api/gestures", { press: button });

/** The actor's button is always there, so that the board keeps its size. It waits for a called step’s verdict. */
export function findButtons(view, ui) {
  const seats = [...new Set([...view.finders, view.to_act])].filter((seat) => !view.sought[seat]);
  const finder = (seat) =>
    h(
      "button.found-one",
      {
        key: seat,
        type: "button",
        class: seatClass(seat),
        disabled: !view.finders.includes(seat) || (seat === view.to_act && Boolean(view.prompt?.colour)),
        onclick: () => ui.act({ type: "find", seat }),
      },
      ui.game.avatar(seat),
      h("span.clip", t("{player} found one", { player: view.players[seat] })),
      gem(null, ui.game),
    );
  return seats.length > 0 && h("div.found-row", seats.map(finder));
}
