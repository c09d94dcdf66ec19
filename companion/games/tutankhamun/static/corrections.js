// The path and the turns in pictures, for putting a mistake right.

import { t } from "/static/lib/i18n.js";

export const layoutName = () => t("The path");

export const pieceOf = (lay) => lay.tile;

export const isGone = (state, place) => !state.lying.includes(place);

/** The `lay` that a notice says is missing. */
export const missed = ({ code, params }) =>
  code === "not_on_path" && { type: "lay", tile: params.tile, tag: params.tag ?? undefined };

export const pieceIn = ({ type }, say) =>
  say.params.tile ?? { move: "pyramid", pyramid: "pyramid", lid: "lid", mask: "mask", theft: "coins" }[type];

/** A move in fewer words than the sentence that a bot says. */
export const brief = ({ type, to }, { params: { tile } }, game) =>
  type === "move" &&
  (tile ? t("{piece}, place {place}", { piece: game.name(tile), place: to }) : game.name("pyramid"));

/** The questions that lead to an action; none for those that are few enough to list in words. */
export function steps({ action, say }, _, game) {
  const piece = pieceIn(action, say);
  const tile = (ask, label, mark) => ({ ask, label, mark, picture: game.picture(piece) });
  if (action.type === "move") {
    const ask = t("Where did {player} go?", { player: say.params.player });
    return [tile(ask, brief(action, say, game), say.params.position)];
  }
  const label = {
    take: t("A tile was taken"),
    clear: t("A tile was cleared"),
    score: t("A kind was scored"),
  }[action.type];
  return label && [{ ask: t("What happened?"), label }, tile(t("Which piece is it?"), game.name(piece))];
}
