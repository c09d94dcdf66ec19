// The page of Schatz der Kobolde. A child who cannot read plays it by its pictures.

import { control, h, image, range, seatClass, sprite, t } from "/static/lib/ui.js";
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
  const [token, section] = [view.tokens?.[seat], view.sought?.[seat]];
  const sought = token && t("seeks {crystal}", { crystal: game.name(`crystal/${token}`) });
  return [
    !view.goal && hoard(view, seat, game, false),
    section && image("span.sought.by-number", t("seeks section {section}", { section }), section),
    token && image("span.sought", sought, game.picture(`token/${token}`)),
  ];
}

/** Where they are small, the lucky crystals are drawn without their symbols. */
function hoard(view, seat, game, symbols = true) {
  const [found, needed] = [view.scores[seat], view.needs[seat]];
  const socket = (index) => (index < found ? gem(symbols && view.found[seat][index], game) : h("i.socket"));
  return image("span.hoard", t("{found} of {needed}", { found, needed }), range(needed).map(socket));
}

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
  function finder(player, seat) {
    const find = () => ui.act({ type: "find", seat }, { anyTurn: true });
    const props = { class: [seatClass(seat), view.prompt?.seat === seat && "chosen"], disabled: !ui.act };
    const content = [ui.game.avatar(seat), h("b.clip", player), hoard(view, seat, ui.game)];
    return control("button.finder", t("{player} found one", { player }), find, props, content);
  }
  return h("div.finders", { "data-count": view.players.length }, view.players.map(finder));
}

function podium(view, { game }) {
  const [seat] = view.winners;
  const goblins = h("div.row", view.options.corners.map(goblin));
  return h("div.podium", sprite("crown"), game.avatar(seat), hoard(view, seat, game), goblins);
}
