// The pieces' names and pictures.

import { coded, colourName, control, h, shape, sprite, t } from "/static/lib/ui.js";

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
  h("span.piece.charm", { "aria-hidden": true }, sprite(`kob-${kindOf(piece)}`), icon && sprite(`kob-${icon}`));

export { animal as avatar } from "/static/lib/cards.js";

export const goblin = (colour) => sprite(`kob-goblin-${colour}`, "goblin");

/** The goblins that sit round the board. */
export const cornered = (colours) =>
  colours.map((colour, index) => h("span.cornered", { "data-corner": index }, goblin(colour)));

export function goblinButton(colour, onpick, { marked, ...props } = {}, type = "button") {
  const look = { class: [`hue-${colour}`, marked && "marked"], ...props };
  return control(type, colourName(colour), () => onpick(colour), look, goblin(colour), shape(colour));
}

export const pieceOfParam = (param, value) => (param === "crystal" ? `crystal/${value}` : null);

export const tagline = () => t("Remember the hidden goblins, and find your lucky crystals. From five years.");

export const scoreUnit = () => t("found");

/** Shown over the whole screen for a moment. */
export function cheer(state, game) {
  const { seat, crystal } = state.events.filter(({ code }) => code === "found").at(-1)?.params ?? {};
  if (seat === undefined) return null;
  const [left, right] = [["green", "yellow"].map(goblin), ["red", "blue"].map(goblin)];
  return h("div.cheer", left, gem(crystal, game), game.avatar(seat), right);
}

/** A lucky crystal, whose symbol may not have been entered. */
export const gem = (crystal, game) =>
  crystal ? game.picture(`crystal/${crystal}`) : h("span.piece.charm", sprite("kob-gem"));
