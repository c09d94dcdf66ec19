// The laid sections and the turns in pictures, for putting a mistake right.

import { colourName, t } from "/static/lib/i18n.js";
import { goblin } from "./look.js";

export const layoutName = () => t("The board");

/** The sections are all alike, so each is known by its lucky crystal. */
export const pieceOf = (lay) => `crystal/${lay.crystal}`;

/** The section stays, and with it its tag. */
export const inPlaceOf = (old, lay) => ({ ...lay, tag: old.tag });

/** The game cannot go on with fewer than sixteen. */
export const canRemove = (state) => state.asks === "lay";

export function pieceIn(action, _, state) {
  const crystal = action.crystal ?? state.crystals?.[(action.to ?? action.section) - 1];
  return action.token ? `token/${action.token}` : crystal && `crystal/${crystal}`;
}

/** The questions that lead to an action; none for those that are few enough to list in words. */
export function steps({ action, say }, state, game) {
  const piece = pieceIn(action, say, state);
  const { player } = say.params;
  const section = (ask, place) => ({
    ask,
    label: t("{piece}, place {place}", { piece: game.name(piece), place }),
    picture: game.picture(piece),
    mark: place,
  });
  const colour = (ask, name) => ({ ask, label: colourName(name), picture: goblin(name) });
  switch (action.type) {
    case "draw":
      return [
        { ask: t("Which symbol is on the token?"), label: game.name(piece), picture: game.picture(piece) },
      ];
    case "step":
      return [
        section(t("Where did {player} go?", { player }), action.to),
        colour(t("Which goblin did {player} name?", { player }), action.guess),
        action.shown && colour(t("Which goblin did the magic crystal show?"), action.shown),
      ];
    case "turn":
      return [
        section(t("Which section was turned?"), action.section),
        { ask: t("Which way?"), label: action.clockwise ? t("Clockwise") : t("Anticlockwise") },
      ];
    default:
      return null;
  }
}
