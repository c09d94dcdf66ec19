// The pieces' names and pictures.

import { sprite } from "/static/lib/assets.js";
import { h } from "/static/lib/dom.js";
import { coded, t } from "/static/lib/i18n.js";

/** In the order of the lucky crystals' defaults. */
const SYMBOLS = [
  ..."sun moon mushroom acorn leaf flower snail butterfly".split(" "),
  ..."fish apple key bell feather heart clover ladybird".split(" "),
];

const kindOf = (piece) => piece.split("/")[0];
const numberOf = (piece) => Number(piece.split("/")[1]);

export const icons = (piece) => (kindOf(piece) === "crystal" ? SYMBOLS : []);

/** A token shows the symbol of its lucky crystal. */
export const defaultIcon = (piece, game) =>
  kindOf(piece) === "token" ? game.iconOf(`crystal/${numberOf(piece)}`) : SYMBOLS[numberOf(piece) - 1];

export const iconName = (icon) => coded(`icon_${icon}`);

export function name(piece, icon, game) {
  if (piece === "section") return coded("piece_section");
  if (kindOf(piece) === "token")
    return coded("piece_token", { crystal: game.name(`crystal/${numberOf(piece)}`) });
  return iconName(icon);
}

export const picture = (piece, icon) =>
  h(
    "span.piece.charm",
    { "aria-hidden": true },
    sprite(`kob-${kindOf(piece)}`),
    icon && sprite(`kob-${icon}`),
  );

export { animal as avatar } from "/static/lib/cards.js";

export const goblin = (colour) => sprite(`kob-goblin-${colour}`, "goblin");

export const pieceOfParam = (param, value) => (param === "crystal" ? `crystal/${value}` : null);

export const tagline = () => t("Remember the hidden goblins, and find your lucky crystals. From five years.");

export const scoreUnit = () => t("found");

/** Shown over the whole screen for a moment. */
export function cheer(state, game) {
  const { seat, crystal } = state.events.filter(({ code }) => code === "found").at(-1)?.params ?? {};
  if (seat === undefined) return null;
  return h(
    "div.cheer",
    goblin("green"),
    goblin("yellow"),
    gem(crystal, game),
    game.avatar(seat),
    goblin("red"),
    goblin("blue"),
  );
}

/** A lucky crystal, whose symbol may not have been entered. */
export const gem = (crystal, game) =>
  crystal ? game.picture(`crystal/${crystal}`) : h("span.piece.charm", sprite("kob-gem"));
