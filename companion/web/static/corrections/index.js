// Putting right a mistake that was noticed late.
//
// Any game's turns can be fixed in words. Its corrections.js may add:
// - pictures and words for them, with `pieceIn`, `brief`, `detail`, `steps` and `inHindsight`;
// - `isDealt`, true of an action that the table made itself, which is not listed;
// - `complete`, which asks for what a chosen action leaves out, and `amendments`, each of which asks for a few fields;
// - its layout, with `layoutName`, `pieceOf`, `isGone`, `missed`, `inPlaceOf`, `canRemove`, `swapHelp` and `shiftHelp`;
// - `boardFault`, the words of a link to the owner's board, where the game in play goes by that.

import { changeGame, get, loadGame, table, wear } from "../lib/api.js";
import {
  button, empty, h, heading, invitation, linkButton, live, loadLook, menuRow, same, t, tabs, useEffect,
  useRef,
} from "../lib/ui.js";
import { Layout } from "./layout.js";
import { resumeProposal } from "./proposal.js";
import { laysIn } from "./stretch.js";
import { Turns } from "./turns.js";

const top = () => heading(t("Fix a mistake"));

export async function screen({ parts: [wanted] }) {
  await loadLook("/static/corrections/corrections.css");
  if (!table.hasKey) return h("div.screen", top(), invitation(t("Join the table to fix its game.")));
  return live(loadCase, (found) => {
    wear(found?.game.id);
    return [top(), found ? h(Case, { found, wanted }) : nothingYet()];
  });
}

function Case({ found, wanted }) {
  const { game, own, state, lays } = found;
  // The first choice stays, so that the screen does not change under a correction.
  const likely = useRef(found.missed() || !found.turns.length ? "layout" : "turns").current;
  const tab = ["layout", "turns"].includes(wanted) ? wanted : likely;
  useEffect(() => resumeProposal(found), []);
  const boardFault = !state.over && own.boardFault?.(state);
  const below = [
    boardFault && h("div.card.menu", menuRow("path", boardFault, `#/workshop/board/${game.id}`)),
    table.state.can_revert && afterwards(),
  ];
  return [
    lays.length > 0 && tabs({ "#/fix/turns": t("The turns"), "#/fix/layout": own.layoutName() }, `#/fix/${tab}`),
    lays.length > 0 && tab === "layout" ? h(Layout, { found }, below) : [h(Turns, { found }), ...below],
  ];
}

/** All that is known of the game. Its `actions` stay the same object until they change. */
async function loadCase(before) {
  const { state } = table;
  if (!state.game || !state.played) return null;
  const game = await loadGame(state.game);
  const [own, { actions }] = await Promise.all([game.styled("corrections"), get("/api/log")]);
  if (before?.state.id === state.id && same(before.actions, actions)) return { ...before, state };
  const lays = own.pieceOf ? laysIn(actions, game) : [];
  const next = lays.length ? (await get(`/api/log/${lays.length + 1}/choices`)).choices : [];
  const spare = laysIn(next, game).map(({ action }) => action);
  // With pieces to spare, the next action only ended the laying, and is no turn.
  const turns = actions.slice(lays.length + (spare.length ? 1 : 0)).filter(({ action }) => !own.isDealt?.(action));
  const missed = () => (table.state.notice && own.missed?.(table.state.notice)) || null;
  return { state, game, own, actions, lays, turns, spare, missed };
}

const nothingYet = () =>
  empty("edit", t("Nothing has been played yet, so there is nothing to fix."), linkButton(t("Back to the game"), "#/"));

const afterwards = () =>
  h(
    "div.bottom-bar.row.even",
    button(t("Take it back"), () => changeGame("/api/corrections/revert", {}), { icon: "undo" }),
    linkButton(t("Play on"), "#/", { class: "primary", icon: "play" }),
  );
