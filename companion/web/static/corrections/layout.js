// The laid pieces in their order: one that was missed, entered twice, mixed up, misplaced or mistaken.

import { table } from "../lib/api.js";
import {
  button, caption, h, icon, iconButton, menuSheet, pictureButton, t, useLayoutEffect, useNotes,
} from "../lib/ui.js";
import { choose } from "./chooser.js";
import { piecesOf, stretch } from "./entries.js";
import { propose } from "./proposal.js";

/**
 * `placing` is a piece that looks for its place: its `action`, `from` if it has one already, and `swaps` if another
 * piece takes that one. The children give way to it.
 */
export function Layout({ found, children }) {
  const { lays, own, game, state, spare } = found;
  const [{ placing }, note] = useNotes([found.actions]);
  const place = (piece) => note({ placing: piece });
  // Once for each notice, so that it can be declined.
  useLayoutEffect(() => void (found.missed() && place({ action: found.missed() })), [table.state.notice?.id]);
  const touch = (number) => () => (placing ? putAt(number, placing, found) : offer(number, found, place));
  function laid({ action, number }) {
    const [piece, lifted] = [own.pieceOf(action), placing?.from === number];
    const label = t("{piece}, place {place}", { piece: game.name(piece), place: number });
    const look = { mark: number, class: own.isGone?.(state, number) && "gone", "aria-pressed": lifted || null };
    return pictureButton(game.picture(piece), label, touch(number), { ...look, disabled: lifted && placing.swaps });
  }
  const seeksGap = placing && !placing.swaps;
  const end = seeksGap && pictureButton(icon("last"), t("At the end"), touch(lays.length + 1), { class: "at-the-end" });
  const grid = h("div.picture-grid.laid-out", { class: seeksGap && "placing" }, lays.map(laid), end);
  if (placing) return [whereTo(placing, found, place), grid];
  return [
    h("p.lead-in", t("Compare this with the table, and touch the first piece that is wrong.")),
    grid,
    spare.length > 0 &&
      button(t("Add a piece that was missed"), withSpare(found, (action) => place({ action })), { icon: "plus" }),
    children,
  ];
}

function whereTo({ action, swaps }, { game, own }, place) {
  const piece = own.pieceOf(action);
  const how = swaps ? t("Touch the piece that it is mixed up with.") : t("Touch the piece that comes right after it.");
  return h(
    "div.card.row.where-to",
    { key: "where", role: "status" },
    game.picture(piece),
    h("span.unseen", game.name(piece)),
    caption(t("Where does it lie?"), how),
    iconButton("close", t("Cancel"), () => place(null)),
  );
}

/** A handler that asks for a piece that is still in the box, and gives the `job` the action that lays it. */
function withSpare({ own, game, spare }, job) {
  const step = (piece) => ({ ask: t("Which piece is it?"), label: game.name(piece), picture: game.picture(piece) });
  return () => choose(spare, (lay) => [step(own.pieceOf(lay))]).then((lay) => lay && job(lay));
}

function offer(at, found, place) {
  const { own, game, spare, lays, state } = found;
  const { action } = lays[at - 1];
  const insert = (lay) => propose({ type: "insert", at, action: lay }, found);
  const replace = (lay) => propose({ type: "replace", at, action: own.inPlaceOf?.(action, lay) ?? lay }, found);
  const remove = () => propose({ type: "remove", at }, found);
  const lift = (swaps) => () => place({ action, from: at, swaps });
  menuSheet(t("What is wrong here?"), stretch(piecesOf(found), game, [at]), [
    spare.length > 0 && ["plus", t("A piece is missing before it"), withSpare(found, insert)],
    lays.length > 1 && ["shuffle", t("It is mixed up with another"), lift(true), own.swapHelp?.()],
    lays.length > 1 && ["path", t("It lies somewhere else"), lift(false), own.shiftHelp?.()],
    spare.length > 0 && ["edit", t("It is a different piece"), withSpare(found, replace)],
    (own.canRemove?.(state) ?? true) && ["trash", t("It was entered twice, or is not there"), remove],
  ]);
}

function putAt(next, { action, from, swaps }, found) {
  if (swaps) return propose({ type: "swap", at: from, with: next }, found);
  if (!from) return propose({ type: "insert", at: next, action }, found);
  // It leaves a gap, which the pieces after it close.
  return propose({ type: "shift", at: from, to: next > from ? next - 1 : next }, found);
}
