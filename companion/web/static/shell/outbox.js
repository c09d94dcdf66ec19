// Shows the entries that wait for the table, and asks about those that came too late.

import { discardMissed, discardWaiting, get, ignoreRefusal, outbox, playMissed, position, words } from "../lib/api.js";
import { button, h, iconButton, spinner, t, tn, useLayoutEffect, useLoad, useState, useTable } from "../lib/ui.js";
import { alert } from "./alerts.js";

/** A wait that is shorter is not worth a sign. */
const NOTICEABLE_MS = 200;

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
