// Shows the touches that wait for the table, and asks about those that came too late.

import { h, patch } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { get, Refused } from "../lib/requests.js";
import { position, table, watch } from "../lib/state.js";
import { discardMissed, discardWaiting, playMissed, resumeTouches, touches } from "../lib/touches.js";
import { button, iconButton, note } from "../lib/widgets.js";
import { words } from "../lib/words.js";

/** A wait that is shorter is not worth a sign. */
const NOTICEABLE_MS = 200;

/** `alerts` is the place below which they show. */
export function showTouches(alerts) {
  const root = h("aside", { "aria-label": t("Touches") });
  alerts.after(root);
  let timer, slow, offer;
  function draw() {
    const { waiting, missed, stalled } = touches;
    if (missed.some(({ game }) => game !== table.state.id)) return discardMissed();
    if (!waiting.length) [timer, slow] = [clearTimeout(timer), false];
    else timer ??= setTimeout(() => draw((slow = true)), NOTICEABLE_MS);
    const asking = missed.length > 0 && !waiting.length && table.hasKey;
    if (asking && (offer?.touch !== missed[0] || offer.at !== position(table.state)))
      offer = lookUp(missed[0], table.state, draw);
    patch(root, stalled ? noAnswer() : slow && sign(), asking && offer.ready && tooLate(offer));
  }
  resumeTouches();
  watch(draw);
}

const count = () => tn("{n} touch waits", "{n} touches wait", touches.waiting.length);

/** It lies over the bar, since nothing may move under a finger. */
const sign = () =>
  h("p.unsent.waiting", { role: "status" }, h("span.dots", h("i"), h("i"), h("i")), h("span.clip", count()));

function noAnswer() {
  const text = h(
    "div.grow",
    h("strong", count()),
    h("p", t("The table does not answer. This phone keeps trying.")),
  );
  return h(
    "div.alert",
    { key: "stalled", role: "alert" },
    note("warn", h("div.row", text, button(t("Discard"), discardWaiting))),
  );
}

/** Finds out what a missed touch would mean now. `say` stays undefined if it would mean nothing. */
function lookUp(touch, view, redraw) {
  const offer = { touch, view, at: position(view) };
  const fits = ({ action }) =>
    Object.entries(action).every(([name, value]) => touch.body.action[name] === value);
  const found = ({ choices }) => {
    // The words of a choice name the player who is asked, which one that names its own seat may not be.
    const choice = choices.find(fits);
    const sameSeat = [undefined, choice?.say.params.seat].includes(touch.body.action.seat);
    redraw(Object.assign(offer, { ready: true, say: sameSeat ? choice?.say : undefined }));
  };
  get(`/api/log/${view.played + 1}/choices`).then(found, (error) => {
    if (!(error instanceof Refused)) throw error;
    found({ choices: [] });
  });
  return offer;
}

function tooLate({ touch, view, say }) {
  const text = h(
    "div.grow",
    tn(
      "{n} touch did not count: the game had moved on.",
      "{n} touches did not count: the game had moved on.",
      touches.missed.length,
    ),
    say && h("p", h("strong", t("Enter it now?"), " ", words(say))),
  );
  const yes = say && button(t("Yes"), () => playMissed(view), { class: "primary", key: touch.id });
  return h(
    "div.alert",
    { key: "missed", role: "alert" },
    note("warn", h("div.row", text, yes, iconButton("close", t("Dismiss"), discardMissed))),
  );
}
