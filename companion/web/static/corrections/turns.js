// The actions since the laying, newest first: one that nobody entered, or one that was entered wrongly.

import { send } from "../lib/api.js";
import { button, empty, h, icon, menuSheet, t, useState } from "../lib/ui.js";
import { chooseAction } from "./chooser.js";
import { logEntry } from "./entries.js";
import { propose } from "./proposal.js";

const AT_FIRST = 12;

export function Turns({ found }) {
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
