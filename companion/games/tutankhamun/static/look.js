// The tiles' names and pictures.

import { outlines } from "/static/lib/api.js";
import { coded, h, image, sprite, t } from "/static/lib/ui.js";

/** How many tiles of each kind belong on the path. */
export const IN_BOX = Object.fromEntries(
  outlines.tutankhamun.pieces.filter(([piece]) => piece !== "mask" && piece !== "pyramid"),
);

/** The kinds of treasure, whose ids begin with their value. */
export const KINDS = Object.keys(IN_BOX).filter((kind) => /^\d/.test(kind));

/** The first fifteen are the defaults of `KINDS`. */
const TREASURES = [
  ..."scarab ankh cat eye jar lotus falcon cobra ring".split(" "),
  ..."fan boat harp throne dagger collar hippo obelisk sun".split(" "),
];

export const valueOf = (piece) => (KINDS.includes(piece) ? IN_BOX[piece] : null);

export const icons = (piece) => (valueOf(piece) ? TREASURES : []);

export const defaultIcon = (piece) => TREASURES[KINDS.indexOf(piece)] ?? piece;

export const iconName = (icon) => coded(icon === "sun" ? "icon_winged_sun" : `icon_${icon}`);

export const name = (piece, icon) => iconName(icon);

export function picture(piece, icon) {
  const value = valueOf(piece) && h("b", valueOf(piece));
  return h("span.piece.tile", { "data-kind": piece, "aria-hidden": true }, sprite(`tut-${icon}`), value);
}

/** Tiles side by side, which screen readers name. */
export const pictured = (type, pieces, game) =>
  image(type, pieces.map((piece) => game.name(piece)).join(", "), pieces.map((piece) => game.picture(piece)));

/** The mask and the lids that a player has, or played in a scoring. */
export const trumpsOf = ({ mask, lids }, seat) => [
  ...(mask === seat ? ["mask"] : []),
  ...Array(lids?.[seat] ?? 0).fill("lid"),
];

export const pieceOfParam = (param, value) => (param === "tile" || param === "tiles" ? value : null);

export const tagline = () => t("Collect treasures on the way to the pyramid. The first down to zero wins.");

export const scoreUnit = () => t("to go");
