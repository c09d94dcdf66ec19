// What needs a look, on every screen: a lost connection, notices, faults, a start by cards, and a phone that asks to join.

import { loadGame, outlines, post, pressButton, saveSettings, table, words } from "../lib/api.js";
import {
  button, h, iconButton, linkButton, noteWith, pawn, t, toast, useEffect, useLoad, useRef, useState, useTable,
} from "../lib/ui.js";
import { isInstalled, Upkeep } from "./upkeep.js";

/** The server leaves this mark where a link had a key that does not open. */
function cameByOldLink() {
  const marked = location.search === "?old-link";
  if (marked) history.replaceState(history.state, "", location.pathname + location.hash);
  return marked;
}

export const alert = (props, ...content) => h("div.alert", props, noteWith(...content));

/** With `readOnly` there is nothing to press. */
export function Alerts({ readOnly }) {
  const { state, hasKey, behind } = useTable();
  const { game, notice, parts, rescue, joining, workshop, cards } = state;
  const hasWords = useLoad(() => !game || loadGame(game), [game]);
  const oldLink = useRef(cameByOldLink() && !readOnly);
  if (hasKey) oldLink.current = false;
  const [dismissed, setDismissed] = useState([]);
  // A part that works again may fail again, and then that is news.
  const holds = (key) => parts[key.split(" ")[0]] !== null;
  if (!dismissed.every(holds)) setDismissed(dismissed.filter(holds));
  function closable(key, ...content) {
    const close = iconButton("close", t("Dismiss"), () => setDismissed([...dismissed, key]));
    return !dismissed.includes(key) && alert({ key }, ...content, close);
  }
  const faults = Object.entries(parts).filter(([, fault]) => fault && !fault.absent);
  const joinIn = !location.hash.startsWith("#/join") && linkButton(t("Join in"), "#/join");
  return [
    behind && h("div.behind", { role: "alert" }, t("Not live. Looking for the table…")),
    oldLink.current &&
      closable("link", "warn", t("This link is old or mistyped: its key is not the table’s. You can watch."), joinIn),
    joining && hasKey && joinRequest(joining),
    workshop && !location.hash.startsWith("#/workshop") && busyElsewhere(),
    cards && startByCards(cards),
    state.checklist && game && !state.laying && hasKey && !readOnly && h(FirstMove, { key: state.id, state }),
    rescue && closable("rescue", "warn", t("The saved games were damaged."), link(t("Restore"), "#/workshop/backups")),
    isInstalled() && hasKey && !readOnly && !workshop && (!game || state.over) && h(Upkeep, { key: "pi", closable, link }),
    faults.map(([part, fault]) =>
      closable(`${part} ${fault.code}`, "warn", faultText(part, fault), link(t("Check"), "#/workshop/doctor")),
    ),
    notice &&
      hasWords &&
      !isShownAsFault(notice, parts) &&
      closable(`notice ${notice.id}`, notice.tone === "refused" ? "bad" : "info", noticeText(notice), remedy(notice)),
  ];
}

const link = (label, href) => table.hasKey && !location.hash.startsWith(href) && linkButton(label, href);

const isShownAsFault = (notice, parts) => Object.values(parts).some((fault) => fault?.code === notice.code);

const remedy = ({ code, params }) =>
  (code === "not_on_path" && link(t("Fix"), "#/fix")) ||
  (code === "no_path" && link(t("Fix"), "#/workshop/board")) ||
  (code === "unknown_tag" && table.hasKey && button(t("Name it"), () => nameTag(params.tag)));

const nameTag = async (uid) => (await import("../workshop/unknown.js")).identify(uid);

/** The checklist's last step, which is made in the game. */
function FirstMove({ state }) {
  const moved = state.played > useRef(state.played).current;
  const close = () => saveSettings({ checklist: false });
  useEffect(() => void (moved && close().then(() => toast(t("That was the first move. The table is ready.")))), [moved]);
  return alert({}, "info", t("Last step: make the first move."), iconButton("close", t("Dismiss"), close));
}

function busyElsewhere() {
  const stop = table.hasKey && button(t("Play on"), () => post("/api/workshop/stop"));
  return alert({ key: "workshop" }, "warn", t("The workshop has the reader and the buttons, so they do not play."), stop);
}

function startByCards({ game, players }) {
  const seated = players.map((name, seat) => h("li", pawn(seat), h("span", name)));
  const text = [
    h("strong", t("New game by cards: {title}", { title: outlines[game].title })),
    seated.length > 0 && h("ol.seated.bare", seated),
    h("p", t("Tap the players’ and bots’ cards in seat order, then the game’s card again.")),
  ];
  const cancel = table.hasKey && button(t("Cancel"), () => pressButton("no"));
  return alert({ key: "cards" }, "info", text, cancel);
}

/** A notice that holds several messages, such as what to put back, becomes a list to work through. */
function noticeText(notice) {
  const [name, steps] = Object.entries(notice.params).find(([, value]) => value?.[1]?.code) ?? [];
  if (!steps) return words(notice);
  const lead = words({ ...notice, params: { ...notice.params, [name]: [] } });
  const items = steps.map((step) => h("li", words(step)));
  return [h("strong", lead), h("ul.steps", { tabindex: 0 }, items)];
}

function faultText(part, fault) {
  const summary = {
    reader: t("The reader is not working. Play on by phone."),
    pins: t("The buttons are not working. Play on by phone."),
    pad: t("The dealing pad is not working. Play on without it."),
  }[part];
  return summary ?? words(fault);
}

function joinRequest(code) {
  const answer = (allow) => () => post("/api/join/answer", { allow });
  return alert(
    { key: "joining", role: "alert" },
    "info",
    t("A phone showing {code} asks to play.", { code }),
    button(t("Let in"), answer(true), { class: "primary" }),
    iconButton("close", t("Refuse"), answer(false)),
  );
}
