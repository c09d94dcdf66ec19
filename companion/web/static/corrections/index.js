// Putting right a mistake that was noticed late.
//
// Any game's turns can be fixed in words. Its corrections.js may add:
// - pictures and words for them, with `pieceIn`, `brief`, `detail`, `steps` and `inHindsight`;
// - `isDealt`, true of an action that the table made itself, which is not listed;
// - `complete`, which asks for what a chosen action leaves out, and `amendments`, each of which asks for a few fields;
// - its layout, with `layoutName`, `pieceOf`, `isGone`, `missed`, `inPlaceOf`, `canRemove`, `swapHelp` and `shiftHelp`;
// - `boardFault`, the words of a link to the owner's board, where the game in play goes by that.

import { changeGame, get, loadGame, send, table, wear } from "../lib/api.js";
import {
  button, empty, h, heading, icon, invitation, linkButton, live, loadLook, menuRow, menuSheet, same, t, tabs, useEffect,
  useRef, useState,
} from "../lib/ui.js";
import { chooseAction } from "./chooser.js";
import { laysIn, logEntry } from "./entries.js";
import { Layout } from "./layout.js";
import { propose, resumeProposal } from "./proposal.js";

const AT_FIRST = 12;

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

/** The actions since the laying, newest first. */
function Turns({ found }) {
  const [showsAll, setShowsAll] = useState(false);
  const all = found.turns;
  if (!all.length) return empty("edit", t("Nobody has had a turn yet."));
  const shown = showsAll ? all : all.slice(-AT_FIRST);
  const row = (entry) =>
    h("button.menu-row", { onclick: () => offer(entry, found) }, logEntry(entry, found), icon("next"));
  return [
    h("p.lead-in", t("Newest on top. Touch the earliest turn that is wrong, or that went to the wrong player.")),
    h("ol.card.log.bare", shown.map((entry) => h("li", { key: entry.number }, row(entry))).reverse()),
    shown.length < all.length && button(t("Show earlier turns"), () => setShowsAll(true), { icon: "down" }),
  ];
}

function offer(entry, found) {
  const { own, game, state } = found;
  const at = entry.number;
  const amending = (ask) => async () => {
    const fields = await ask();
    if (fields) propose({ type: "amend", at, fields }, found);
  };
  const entering = (type) => async () => {
    const { choices = [] } = (await send("GET", `/api/log/${at}/choices`)) ?? {};
    const chosen = await chooseAction(choices, found, { at, old: type === "replace" && entry.action });
    if (chosen) propose({ type, at, action: chosen.action }, found, chosen.say);
  };
  const amendments = own.amendments?.(entry.action, { at, game, state }) ?? [];
  menuSheet(t("What is wrong here?"), logEntry(entry, found), [
    ["plus", t("A turn is missing before it"), entering("insert"), t("Nobody tapped it. Enter it now.")],
    ...amendments.map(([name, label, ask]) => [name, label, amending(ask)]),
    ["edit", t("Something else happened"), entering("replace")],
    ["trash", t("It did not happen"), () => propose({ type: "remove", at }, found)],
  ]);
}
