// The laid pieces in their order: one that was missed, entered twice, mixed up, misplaced or mistaken.

import { icon } from "../lib/assets.js";
import { h } from "../lib/dom.js";
import { useLayoutEffect, useNotes } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { sheet } from "../lib/sheet.js";
import { table } from "../lib/state.js";
import { button, iconButton, menuRow } from "../lib/widgets.js";
import { stretch } from "../workshop/common/layout.js";
import { pictureButton } from "../workshop/common/parts.js";
import { choose } from "./chooser.js";
import { piecesOf } from "./entries.js";
import { propose } from "./proposal.js";

/**
 * `placing` is a piece that looks for its place: its `action`, `from` if it has one already, and `swaps` if another
 * piece takes that one. The children give way to it.
 */
export function Layout({ found, children }) {
  const { lays, own, game, state } = found;
  const [{ placing }, note] = useNotes([found.actions]);
  const place = (piece) => note({ placing: piece });
  // Once for each notice, so that it can be declined.
  useLayoutEffect(() => void (found.missed() && place({ action: found.missed() })), [table.state.notice?.id]);
  const piece = ({ action, number }) =>
    pictureButton(
      game.picture(own.pieceOf(action)),
      t("{piece}, place {place}", { piece: game.name(own.pieceOf(action)), place: number }),
      () => (placing ? putAt(number, placing, found) : offer(number, found, place)),
      {
        mark: number,
        class: own.isGone?.(state, number) && "gone",
        "aria-pressed": placing?.from === number || null,
        disabled: placing?.swaps && placing.from === number,
      },
    );
  return [
    placing
      ? whereTo(placing, found, place)
      : h("p.lead-in", t("Compare this with the table, and touch the first piece that is wrong.")),
    h(
      "div.picture-grid.laid-out",
      { class: placing && !placing.swaps && "placing" },
      lays.map(piece),
      placing &&
        !placing.swaps &&
        pictureButton(icon("last"), t("At the end"), () => putAt(lays.length + 1, placing, found), {
          class: "at-the-end",
        }),
    ),
    !placing &&
      found.spare.length > 0 &&
      button(t("Add a piece that was missed"), async () => place(await sparePiece(found)), { icon: "plus" }),
    !placing && children,
  ];
}

function whereTo({ action, swaps }, { game, own }, place) {
  const piece = own.pieceOf(action);
  return h(
    "div.card.row.where-to",
    { key: "where", role: "status" },
    game.picture(piece),
    h("span.unseen", game.name(piece)),
    h(
      "span.caption",
      t("Where does it lie?"),
      h("small", swaps ? t("Touch the piece that it is mixed up with.") : t("Touch the piece that comes right after it.")),
    ),
    iconButton("close", t("Cancel"), () => place(null)),
  );
}

/** Resolves with `{action}` for a piece that is still in the box, or with nothing. */
async function sparePiece(found) {
  const { own, game, spare } = found;
  const step = (piece) => ({
    ask: t("Which piece is it?"),
    label: game.name(piece),
    picture: game.picture(piece),
  });
  const action = await choose(spare.map((lay) => ({ action: lay, steps: [step(own.pieceOf(lay))] })));
  return action && { action };
}

function offer(at, found, place) {
  const { own, game, spare, lays, state } = found;
  const { action } = lays[at - 1];
  const row = (name, label, job, help) => menuRow(name, label, () => job(close()), help);
  const withSpare = (job) => async () => {
    const chosen = await sparePiece(found);
    if (chosen) propose(job(chosen.action), found);
  };
  const { close } = sheet(
    t("What is wrong here?"),
    stretch(piecesOf(found), game, [at]),
    h(
      "div.card.menu",
      spare.length > 0 &&
        row(
          "plus",
          t("A piece is missing before it"),
          withSpare((lay) => ({ type: "insert", at, action: lay })),
        ),
      lays.length > 1 && [
        row("shuffle", t("It is mixed up with another"), () => place({ action, from: at, swaps: true }), own.swapHelp?.()),
        row("path", t("It lies somewhere else"), () => place({ action, from: at }), own.shiftHelp?.()),
      ],
      spare.length > 0 &&
        row(
          "edit",
          t("It is a different piece"),
          withSpare((lay) => ({ type: "replace", at, action: own.inPlaceOf?.(action, lay) ?? lay })),
        ),
      (own.canRemove?.(state) ?? true) &&
        row("trash", t("It was entered twice, or is not there"), () => propose({ type: "remove", at }, found)),
    ),
  );
}

function putAt(next, { action, from, swaps }, found) {
  if (swaps) return propose({ type: "swap", at: from, with: next }, found);
  if (!from) return propose({ type: "insert", at: next, action }, found);
  // It leaves a gap, which the pieces after it close.
  return propose({ type: "shift", at: from, to: next > from ? next - 1 : next }, found);
}
