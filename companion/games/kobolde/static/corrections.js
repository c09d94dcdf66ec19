// The laid sections and the turns in pictures, for putting a mistake right.

import { anotherPlayer } from "/static/corrections/chooser.js";
import { colourName, loadStyles, t } from "/static/lib/ui.js";
import { goblin } from "./look.js";
import { askGoblin, hasPendulum } from "./steps.js";

export const layoutName = () => t("The board");

/** The sections are all alike, so each is known by its lucky crystal. */
export const pieceOf = (lay) => `crystal/${lay.crystal}`;

/** The section stays, and with it its tag. */
export const inPlaceOf = (old, lay) => ({ ...lay, tag: old.tag });

/** The game cannot go on with fewer than sixteen. */
export const canRemove = (state) => state.asks === "lay";

export const isDealt = ({ type }) => type === "seek";

export const swapHelp = () => t("Only the two lucky crystals change places.");

export const shiftHelp = () => t("The whole section does, with its goblin.");

export const boardFault = (state) =>
  state.next && !state.goal && hasPendulum(state) && t("A path is missing, or the corners are wrong");

export const detail = ({ shown }) =>
  shown && t("The magic crystal showed {colour}.", { colour: colourName(shown) });

export const inHindsight = ({ code, params: { player } }) =>
  ({
    ask_draw: t("Which token did {player} draw?", { player }),
    ask_turn: t("Did {player} give a section a quarter turn?", { player }),
  })[code];

export function amendments({ type }, { game, state }) {
  async function colour() {
    await loadStyles(game.url("board.css"));
    const shown = await askGoblin(t("Which goblin did the magic crystal show?")).closed;
    return shown && (type === "step" ? { shown, since: null } : { shown });
  }
  if (type === "find") return [anotherPlayer({ game, state })];
  return ["step", "visit"].includes(type) && hasPendulum(state) ? [["eye", t("It showed another colour"), colour]] : [];
}

export function pieceIn(action, _, state) {
  const crystal = action.crystal ?? state.crystals?.[(action.to ?? action.section) - 1];
  return action.token ? `token/${action.token}` : crystal && `crystal/${crystal}`;
}

/** The questions that lead to an action; none for those that are few enough to list in words. */
export function steps({ action, say }, state, game) {
  const piece = pieceIn(action, say, state);
  const { player } = say.params;
  const labelOf = (place) =>
    piece ? t("{piece}, place {place}", { piece: game.name(piece), place }) : t("Section {number}", { number: place });
  const section = (ask, place) => ({
    ask,
    label: labelOf(place),
    picture: game.picture(piece ?? "section"),
    mark: place,
  });
  const colour = (ask, name) => name && { ask, label: colourName(name), picture: goblin(name) };
  const where = state.finders ? t("What happened?") : t("Where did {player} go?", { player });
  switch (action.type) {
    case "draw":
      return [{ ask: t("Which symbol is on the token?"), label: game.name(piece), picture: game.picture(piece) }];
    case "step":
    case "visit":
      return [
        action.to ? section(where, action.to) : { ask: where, label: t("A step to an unknown section") },
        colour(t("Which goblin did {player} name?", { player }), action.guess),
        colour(t("Which goblin did the magic crystal show?"), action.shown),
      ];
    case "turn":
      return [
        section(t("Which section was turned?"), action.section),
        { ask: t("Which way?"), label: action.clockwise ? t("Clockwise") : t("Anticlockwise") },
      ];
  }
}
