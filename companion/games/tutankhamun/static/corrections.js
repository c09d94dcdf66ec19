// The path and the turns in pictures, for putting a mistake right.

import { anotherPlayer } from "/static/corrections/chooser.js";
import { send } from "/static/lib/api.js";
import { loadStyles, sum, t } from "/static/lib/ui.js";
import { askScoring } from "./entry.js";
import { IN_BOX, trumpsOf } from "./look.js";

export const layoutName = () => t("The path");

export const pieceOf = (lay) => lay.tile;

export const swapHelp = () => t("The two change places. Choose this for a tile of the wrong kind, too.");

export const shiftHelp = () => t("The tiles in between move up.");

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

export function detail(action, { players }, game) {
  const trumps = (seat) => trumpsOf(action, seat).map((piece) => game.name(piece));
  const stake = (seat) => [action.held?.[seat] ?? [], trumps(seat)].flat().join(" + ");
  return players.flatMap((player, seat) => (stake(seat) ? `${player}: ${stake(seat)}` : [])).join(", ");
}

export const inHindsight = ({ code, params: { player, tile } }, game) =>
  ({
    ask_steal: () => t("{player} took coins. Was something stolen?", { player }),
    ask_lid: () => t("Did {player} play a lid for {tile}?", { player, tile: game.name(tile) }),
    ask_mask: () => t("Did {player} play the mask for {tile}?", { player, tile: game.name(tile) }),
  })[code]?.();

/** A scoring needs its counts. It starts from those of the scoring that it replaces, or from the tiles entered. */
export async function complete(action, { at, old, game, state }) {
  if (action.type !== "score") return action;
  const [view] = await Promise.all([
    send("GET", `/api/history/${state.id}/replay/${Math.min(at - 1, state.played)}`),
    loadStyles(game.url("board.css")),
  ]);
  const fits = old?.held && sum(old.held) <= IN_BOX[action.tile];
  return view && new Promise((resolve) => {
    const act = (scoring) => (resolve(scoring), true);
    askScoring(action.tile, view, { game, act }, { ...old, held: fits ? old.held : undefined });
  });
}

export function amendments(action, context) {
  async function counts() {
    const { held, lids, mask = null } = (await complete(action, { ...context, old: action })) ?? {};
    return held && { held, lids, mask };
  }
  if (action.type === "score") return [["chart", t("The counts were different"), counts]];
  return ["take", "pyramid"].includes(action.type) ? [anotherPlayer(context)] : [];
}
