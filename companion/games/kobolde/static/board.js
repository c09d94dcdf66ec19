// The page of Schatz der Kobolde. A child who cannot read plays it by its pictures.

import { sprite } from "/static/lib/assets.js";
import { h, range } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { seatClass } from "/static/lib/widgets.js";
import { glade } from "./glade.js";
import { gem, goblin } from "./look.js";
import { drawing, laying, seeking } from "./pickers.js";
import { questing } from "./quest.js";
import { chooseStep, stepping, turning } from "./steps.js";

export { objection } from "./pendulum.js";

/** A hint remembers the goblins for you, so it is there only if the players chose memory help. */
export const canHint = (view) => view.options.hints !== "none" && ["step", "turn"].includes(view.asks);

export const perform = (action, view, ui) =>
  action.type === "step" ? chooseStep({ to: action.to, guess: action.guess }, view, ui) : ui.act(action);

/** The banner shows the symbol or the goblin that is sought. */
export const medal = (view, seat, { game }) =>
  view.wanted ? goblin(view.wanted) : view.tokens?.[seat] && game.picture(`token/${view.tokens[seat]}`);

/** With a head start, fewer lucky crystals are as good. */
export const lead = (view, seat) => view.scores[seat] - view.needs[seat];

/** In a quest only the common hoard counts, and the board needs the room. */
export const showsScores = (view) => view.goal && !view.over;

export function holdings(view, seat, { game }) {
  const token = view.tokens?.[seat];
  const section = view.sought?.[seat];
  const sought = token && t("seeks {crystal}", { crystal: game.name(`crystal/${token}`) });
  return [
    !view.goal && hoard(view, seat, game, false),
    section &&
      h(
        "span.sought.by-number",
        { role: "img", "aria-label": t("seeks section {section}", { section }) },
        section,
      ),
    token && h("span.sought", { role: "img", "aria-label": sought }, game.picture(`token/${token}`)),
  ];
}

/** Where they are small, the lucky crystals are drawn without their symbols. */
const hoard = (view, seat, game, symbols = true) =>
  h(
    "span.hoard",
    {
      role: "img",
      "aria-label": t("{found} of {needed}", { found: view.scores[seat], needed: view.needs[seat] }),
    },
    range(view.needs[seat]).map((index) =>
      index < view.scores[seat] ? gem(symbols && view.found[seat][index], game) : h("i.socket"),
    ),
  );

export function board(view, ui) {
  if (view.goal) return questing(view, ui);
  if (!view.next) return finders(view, ui);
  if (!ui.act || view.over) return glade(view, ui);
  if (view.asks === "seek") return seeking(view, ui);
  return { lay: laying, draw: drawing, step: stepping, turn: turning }[view.asks](view, ui);
}

/** Quick mode: a big button for each player. */
function finders(view, ui) {
  if (view.over) return podium(view, ui);
  const finder = (player, seat) =>
    h(
      "button.finder",
      {
        type: "button",
        class: [seatClass(seat), view.prompt?.seat === seat && "chosen"],
        "aria-label": t("{player} found one", { player }),
        disabled: !ui.act,
        onclick: () => ui.act({ type: "find", seat }, { anyTurn: true }),
      },
      ui.game.avatar(seat),
      h("b.clip", player),
      hoard(view, seat, ui.game),
    );
  return h("div.finders", { "data-count": view.players.length }, view.players.map(finder));
}

function podium(view, { game }) {
  const [seat] = view.winners;
  return h(
    "div.podium",
    sprite("crown"),
    game.avatar(seat),
    hoard(view, seat, game),
    h("div.row", view.options.corners.map(goblin)),
  );
}
