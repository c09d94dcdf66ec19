// Putting right a mistake that was noticed late.
//
// Any game's turns can be fixed in words. Its corrections.js may add:
// - pictures and words for them, with `pieceIn`, `brief`, `detail`, `steps` and `inHindsight`;
// - `isDealt`, true of an action that the table made itself, which is not listed;
// - `complete`, which asks for what a chosen action leaves out, and `amendments`, each of which asks for a few fields;
// - its layout, with `layoutName`, `pieceOf`, `isGone`, `missed`, `inPlaceOf`, `canRemove`, `swapHelp` and `shiftHelp`;
// - `boardFault`, the words of a link to the owner's board, where the game in play goes by that.

import { changeGame, get } from "../lib/api.js";
import { loadStyles } from "../lib/assets.js";
import { fill, h } from "../lib/dom.js";
import { loadGame, wear } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { table } from "../lib/state.js";
import { button, empty, heading, linkButton, menuRow } from "../lib/widgets.js";
import { laysIn } from "../workshop/common/layout.js";
import { live } from "../workshop/common/live.js";
import { invitation, loadLook, tabs } from "../workshop/common/parts.js";
import { layout } from "./layout.js";
import { resumeProposal } from "./proposal.js";
import { turns } from "./turns.js";

export async function show(root, { parts: [wanted], signal }) {
  await loadLook("/static/corrections/corrections.css");
  const top = () => heading(t("Fix a mistake"));
  if (!table.hasKey) return fill(root, top(), invitation(t("Join the table to fix its game.")));
  let tab = wanted;
  let first;
  await live(root, signal, loadCase, (found, redraw) => {
    wear(found?.game.id);
    if (!found) return [top(), nothingYet()];
    first ??= found;
    const boardFault = !found.state.over && !found.notes.placing && found.own.boardFault?.(found.state);
    const hasLayout = found.lays.length > 0;
    // The first choice stays, so that the screen does not change under a correction.
    if (!["layout", "turns"].includes(tab)) tab = found.missed() || !found.turns.length ? "layout" : "turns";
    const shown = hasLayout ? tab : "turns";
    return [
      top(),
      hasLayout &&
        tabs(
          [
            ["turns", t("The turns"), "#/fix/turns"],
            ["layout", found.own.layoutName(), "#/fix/layout"],
          ],
          shown,
        ),
      shown === "layout" ? layout(found, redraw) : turns(found, redraw),
      boardFault && h("div.card.menu", menuRow("path", boardFault, `#/workshop/board/${found.game.id}`)),
      table.state.can_revert && !found.notes.placing && afterwards(),
    ];
  });
  if (first && !signal.aborted) resumeProposal(first);
}

/** All that is known of the game. `notes` is for what is half done, and lasts until the game changes. */
async function loadCase(before) {
  const { state } = table;
  if (!state.game || !state.played) return null;
  const game = await loadGame(state.game);
  const [own, { actions }] = await Promise.all([
    game.module("corrections.js"),
    get("/api/log"),
    game.has("corrections.css") && loadStyles(game.url("corrections.css")),
  ]);
  if (before?.state.id === state.id && JSON.stringify(before.actions) === JSON.stringify(actions))
    return Object.assign(before, { state });
  const lays = own.pieceOf ? laysIn(actions, game) : [];
  const next = lays.length ? (await get(`/api/log/${lays.length + 1}/choices`)).choices : [];
  const spare = laysIn(next, game).map(({ action }) => action);
  return {
    state,
    game,
    own,
    actions,
    lays,
    // With pieces to spare, the next action only ended the laying, and is no turn.
    turns: actions.slice(lays.length + (spare.length ? 1 : 0)).filter(({ action }) => !own.isDealt?.(action)),
    spare,
    missed: () => (table.state.notice && own.missed?.(table.state.notice)) || null,
    notes: {},
  };
}

const nothingYet = () =>
  empty(
    "edit",
    t("Nothing has been played yet, so there is nothing to fix."),
    linkButton(t("Back to the game"), "#/"),
  );

const afterwards = () =>
  h(
    "div.footing.row.even",
    button(t("Take it back"), () => changeGame("/api/corrections/revert", {}), { icon: "undo" }),
    linkButton(t("Play on"), "#/", { class: "primary", icon: "play" }),
  );
