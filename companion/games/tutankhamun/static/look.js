// The tiles' names and pictures.

import { sprite } from "/static/lib/assets.js";
import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";

export const KINDS = [8, 6, 4, 2, 1].flatMap((value) => [..."abc"].map((letter) => value + letter));

/** The first fifteen are the defaults of `KINDS`. */
const treasures = () => ({
  scarab: t("Scarab"),
  ankh: t("Ankh"),
  cat: t("Cat"),
  eye: t("Eye"),
  jar: t("Jar"),
  lotus: t("Lotus"),
  falcon: t("Falcon"),
  cobra: t("Cobra"),
  ring: t("Ring"),
  fan: t("Fan"),
  boat: t("Boat"),
  harp: t("Harp"),
  throne: t("Throne"),
  dagger: t("Dagger"),
  collar: t("Collar"),
  hippo: t("Hippo"),
  obelisk: t("Obelisk"),
  sun: t("Winged sun"),
});

const specials = () => ({ coins: t("Coins"), lid: t("Lid"), mask: t("Mask"), pyramid: t("Pyramid") });

export const valueOf = (piece) => (KINDS.includes(piece) ? Number(piece[0]) : null);

/** How many tiles of each kind belong on the path. */
export const IN_BOX = { ...Object.fromEntries(KINDS.map((kind) => [kind, valueOf(kind)])), coins: 3, lid: 3 };

export const icons = (piece) => (valueOf(piece) ? Object.keys(treasures()) : []);

export const defaultIcon = (piece) => Object.keys(treasures())[KINDS.indexOf(piece)] ?? piece;

export const iconName = (icon) => treasures()[icon] ?? specials()[icon];

export const name = (piece, icon) => iconName(icon);

export const picture = (piece, icon) =>
  h(
    "span.piece.tile",
    { "data-kind": piece, "aria-hidden": true },
    sprite(`tut-${icon}`),
    valueOf(piece) && h("b", valueOf(piece)),
  );

export const pieceOfParam = (param, value) => (param === "tile" ? value : null);

export const tagline = () => t("Collect treasures on the way to the pyramid. The first down to zero wins.");

export const scoreUnit = () => t("to go");

/** Said after a turn, beside the server's own messages. */
export function remark(before, state, game) {
  const known = before.id === state.id ? (before.cleared ?? []) : [];
  const fresh =
    state.played > before.played && !state.over && state.cleared?.filter((place) => !known.includes(place));
  if (!fresh?.length) return null;
  return t("Clear away: {tiles}.", {
    tiles: fresh.map((place) => game.name(state.path[place - 1])).join(", "),
  });
}
