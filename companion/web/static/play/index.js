// The table's game on a phone, or the shelf while there is none.

import { act, isOwn, REACTION_MS, toastTooLate } from "../lib/api.js";
import { h, useLayoutEffect, useLoad, useRef, useState, useTable } from "../lib/ui.js";
import { hintButton, panel } from "./panels.js";
import { isUnder, keepSteady } from "./steady.js";
import { LiveView } from "./view.js";

export const screen = () => h(Table);

function Table() {
  const { state, hasKey } = useTable();
  return state.game ? h(Play, { state, hasKey }) : h(Welcome, { state, hasKey });
}

function Welcome({ state, hasKey }) {
  const leads = hasKey && state.checklist !== false;
  const checklist = async () => leads && (await import("../setup/checklist.js")).checklist();
  const shelf = async () => (await import("../setup/shelf.js")).shelf();
  return h("div.screen", h("div.welcome.stack", useLoad(() => Promise.all([checklist(), shelf()]), [leads])));
}

/** After a move the board is locked for a moment: a finger that was on its way meant the question before. */
function Play({ state, hasKey }) {
  const [locked, setLocked] = useState(false);
  const [touchedAt, timer, ref] = [useRef(-Infinity), useRef(), useRef()];
  useLayoutEffect(() => keepSteady(ref.current), []);
  const sinceTouch = () => performance.now() - touchedAt.current;
  function onClickCapture(click) {
    const stage = click.currentTarget.querySelector(".stage");
    if (stage?.contains(click.target)) touchedAt.current = performance.now();
    else if (stage && locked && isUnder(click, stage) && sinceTouch() > REACTION_MS) toastTooLate();
  }
  function onMove(before) {
    // Whoever has just entered a move expects its result, and may already be entering the next.
    const expected = isOwn(state) && before.asks === state.asks;
    const ms = expected ? REACTION_MS - sinceTouch() : REACTION_MS;
    if (ms <= 0 || (expected && before.laying)) return;
    setLocked(true);
    clearTimeout(timer.current);
    timer.current = setTimeout(setLocked, ms, false);
  }
  const play = hasKey ? (action, how) => act(action, { ...how, view: state }) : null;
  return h(
    "div.screen.at-play",
    { ref, class: locked && "just-changed", onClickCapture },
    h(LiveView, { state, onMove, act: play, panel, tool: hintButton }),
  );
}
