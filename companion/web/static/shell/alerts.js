// What needs a look, on every screen: a lost connection, notices, faults, a start by cards, and a phone that asks to join.

import {
  discardMissed, discardWaiting, get, ignoreRefusal, loadGame, outbox, outlines, playMissed, position, post,
  pressButton, saveSettings, table, words,
} from "../lib/api.js";
import {
  button, h, iconButton, linkButton, noteWith, pawn, spinner, t, tn, toast, useEffect, useLayoutEffect, useLoad, useRef,
  useState, useTable,
} from "../lib/ui.js";
import { isInstalled, Upkeep } from "./upkeep.js";

/** A wait that is shorter is not worth a sign. */
const NOTICEABLE_MS = 200;

/** The server leaves this mark where a link had a key that does not open. */
let cameByOldLink = location.search === "?old-link";
if (cameByOldLink) history.replaceState(history.state, "", location.pathname + location.hash);

const alert = (props, ...content) => h("div.alert", props, noteWith(...content));

/** With `readOnly` there is nothing to press. */
export function Alerts({ readOnly }) {
  const { state, hasKey, behind } = useTable();
  const { game, notice, parts, rescue, joining, workshop, cards } = state;
  const hasWords = useLoad(() => !game || loadGame(game), [game]);
  if (hasKey || readOnly) cameByOldLink = false;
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
    cameByOldLink &&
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
      closable(`notice ${notice.id}`, isMistake(notice, game) ? "bad" : "info", noticeText(notice), remedy(notice)),
  ];
}

const link = (label, href) => table.hasKey && !location.hash.startsWith(href) && linkButton(label, href);

/** Before any game, a new sticker is good news: the reader works. */
const isMistake = ({ tone, code }, game) => tone === "refused" && (game || code !== "unknown_tag");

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

/** The entries that wait for the table, or a question about those that came too late. */
export function Outbox() {
  const { state, hasKey } = useTable();
  const { waiting, missed, stalled } = outbox;
  const outdated = missed.some(({ game }) => game !== state.id);
  useLayoutEffect(() => outdated && discardMissed(), [outdated]);
  const count = tn("{n} touch waits", "{n} touches wait", waiting.length);
  if (stalled) {
    const text = [h("strong", count), h("p", t("The table does not answer. This phone keeps trying."))];
    return alert({ key: "stalled", role: "alert" }, "warn", text, button(t("Discard"), discardWaiting));
  }
  if (waiting.length) return h(Sign, { count });
  return missed.length > 0 && hasKey && !outdated && h(TooLate, { missed, view: state });
}

/** It lies over the bar, since nothing may move under a finger. */
function Sign({ count }) {
  const [shown, setShown] = useState(false);
  useLayoutEffect(() => void setTimeout(setShown, NOTICEABLE_MS, true), []);
  return shown && spinner(h("span.clip", count), { class: "unsent" });
}

/** What a missed action would mean now, or null if nothing. */
async function meaning(missed, view) {
  const { choices = [] } = (await get(`/api/log/${view.played + 1}/choices`).catch(ignoreRefusal)) ?? {};
  const choice = choices.find(({ action }) => Object.entries(action).every(([name, value]) => missed[name] === value));
  // The words of a choice name the player who is asked, which one that names its own seat may not be.
  return choice && [undefined, choice.say.params.seat].includes(missed.seat) ? choice.say : null;
}

function TooLate({ missed, view }) {
  const [{ id, body }] = missed;
  const say = useLoad(() => meaning(body.action, view), [id, position(view)]);
  if (say === undefined) return null;
  const text = [
    tn("{n} touch did not count: the game had moved on.", "{n} touches did not count: the game had moved on.", missed.length),
    say && h("p", h("strong", t("Enter it now?"), " ", words(say))),
  ];
  const yes = say && button(t("Yes"), () => playMissed(view), { class: "primary", key: id });
  return alert({ role: "alert" }, "warn", text, yes, iconButton("close", t("Dismiss"), discardMissed));
}
