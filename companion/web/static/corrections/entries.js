// Actions, changes and laid pieces in pictures. What they look like is in the game's corrections.js.

import { table, words } from "../lib/api.js";
import { h, image, placeMark, range, t } from "../lib/ui.js";

/** An entry of the log, or a choice: who did it, in words, and with the piece that it is about. */
export function logEntry({ action, say }, { game, own, state }) {
  const piece = own.pieceIn?.(action, say, state);
  const brief = own.brief?.(action, say, game);
  const detail = own.detail?.(action, state, game);
  const { seat, player } = say.params;
  const told = brief
    ? h("span.caption", h("span.clip", player), h("small", brief))
    : h("span.grow.worded", words(say, game.id), detail && h("small.detail", detail));
  return h("span.log-entry", seat != null && game.avatar(seat), told, piece && game.picture(piece));
}

export const side = (label, content, tone) =>
  content && h("div.side", { class: tone }, h("small", label), content);

export const piecesOf = ({ lays, own }) => lays.map(({ action }) => own.pieceOf(action));

/** What a change takes out and puts in. `say` words the action that it brings. */
export function sides({ change, say }, found) {
  const { type, at, action, fields } = change;
  const old = found.actions[at - 1];
  if (found.own.pieceOf && found.game.isLay(found.state.options.mode, action ?? old.action))
    return stretches(change, found);
  if (type === "amend")
    return [side(t("Now"), logEntry(old, found)), side(t("After the fix"), amended(old, fields, found), "good")];
  return [
    side(t("Taken out"), type !== "insert" && logEntry(old, found), "bad"),
    side(t("Put in"), action && logEntry({ action, say }, found), "good"),
  ];
}

function amended({ action, say }, fields, found) {
  const who = fields.seat != null && { seat: fields.seat, player: found.state.players[fields.seat] };
  return logEntry({ action: { ...action, ...fields }, say: { ...say, params: { ...say.params, ...who } } }, found);
}

function stretches({ type, at, to = at, with: other, action }, found) {
  const [before, after] = [piecesOf(found), piecesOf(found)];
  if (type === "swap") [after[at - 1], after[other - 1]] = [before[other - 1], before[at - 1]];
  else {
    const [lifted] = after.splice(at - 1, type === "insert" ? 0 : 1);
    if (type !== "remove") after.splice(to - 1, 0, action ? found.own.pieceOf(action) : lifted);
  }
  // Half a place stresses nothing, and shows the two sides of a gap.
  const stressed = (gapIn, place) => (other ? [at, other] : [type === gapIn ? at - 0.5 : place]);
  const reach = other ? 1 : 2;
  return [
    side(t("Now"), stretch(before, found.game, stressed("insert", at), reach)),
    side(t("After the fix"), stretch(after, found.game, stressed("remove", to), reach), "good"),
  ];
}

/** Those entries of the log, or of its choices, that lay a piece out. */
export const laysIn = (entries, game) =>
  entries.filter(({ action }) => game.isLay(table.state.options.mode, action));

/** A few laid pieces in a row, with those at the `stressed` places standing out. Places count from 1. */
export function stretch(pieces, game, stressed, reach = 2) {
  const places = range(pieces.length, 1).filter((place) =>
    stressed.some((centre) => Math.abs(place - centre) <= reach),
  );
  const laid = (place) =>
    h("span", { class: stressed.includes(place) && "stressed" }, game.picture(pieces[place - 1]), placeMark(place));
  return image("span.stretch", places.map((place) => game.name(pieces[place - 1])).join(", "), places.map(laid));
}
