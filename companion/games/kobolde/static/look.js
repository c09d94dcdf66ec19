// The pieces' names and pictures, and the players' animals.

import { sprite } from "/static/lib/assets.js";
import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";

/** In the colours of the seats. */
const ANIMALS = ["frog", "fox", "chick", "owl"];

const symbols = () => ({
  sun: t("Sun"),
  moon: t("Moon"),
  mushroom: t("Mushroom"),
  acorn: t("Acorn"),
  leaf: t("Leaf"),
  flower: t("Flower"),
  snail: t("Snail"),
  butterfly: t("Butterfly"),
  fish: t("Fish"),
  apple: t("Apple"),
  key: t("Key"),
  bell: t("Bell"),
  feather: t("Feather"),
  heart: t("Heart"),
  clover: t("Clover"),
  ladybird: t("Ladybird"),
});

const kindOf = (piece) => piece.split("/")[0];
const numberOf = (piece) => Number(piece.split("/")[1]);

export const icons = (piece) => (kindOf(piece) === "crystal" ? Object.keys(symbols()) : []);

/** A token shows the symbol of its lucky crystal. */
export const defaultIcon = (piece, game) =>
  kindOf(piece) === "token"
    ? game.iconOf(`crystal/${numberOf(piece)}`)
    : Object.keys(symbols())[numberOf(piece) - 1];

export const iconName = (icon) => symbols()[icon];

export function name(piece, icon, game) {
  if (piece === "section") return t("Path section");
  if (kindOf(piece) === "token")
    return t("Token: {symbol}", { symbol: game.name(`crystal/${numberOf(piece)}`) });
  return iconName(icon);
}

export const picture = (piece, icon) =>
  h(
    "span.piece.charm",
    { "aria-hidden": true },
    sprite(`kob-${kindOf(piece)}`),
    icon && sprite(`kob-${icon}`),
  );

export const avatar = (seat) => sprite(`kob-${ANIMALS[seat]}`, "avatar");

export const goblin = (colour) => sprite(`kob-goblin-${colour}`, "goblin");

export const pieceOfParam = (param, value) => (param === "crystal" ? `crystal/${value}` : null);

export const tagline = () => t("Remember the hidden goblins, and find your lucky crystals. From five years.");

export const scoreUnit = () => t("found");

/** Shown over the whole screen for a moment. */
export function cheer(state, game) {
  const { seat, crystal } = state.events.findLast(({ code }) => code === "found")?.params ?? {};
  if (seat === undefined) return null;
  return h(
    "div.cheer",
    goblin("green"),
    goblin("yellow"),
    gem(crystal, game),
    avatar(seat),
    goblin("red"),
    goblin("blue"),
  );
}

/** A lucky crystal, whose symbol may not have been entered. */
export const gem = (crystal, game) =>
  crystal ? game.picture(`crystal/${crystal}`) : h("span.piece.charm", sprite("kob-gem"));
