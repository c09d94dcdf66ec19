// What could not be loaded while the table was out of reach is loaded when it is back.

import { pause } from "../lib/requests.js";

const LOOK_MS = 1000;

/** By plain `fetch`, since the page's words may be among what is missing. */
async function reachable() {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), 3 * LOOK_MS);
  return fetch("/api/state", { method: "HEAD", signal: waiting.signal }).then(
    () => true,
    () => false,
  );
}

/** Resolves once the table answers, after a pause at least. */
export async function tableIsBack(signal) {
  do await pause(LOOK_MS);
  while (!signal?.aborted && !(await reachable()));
}

let looking = false;

/**
 * A browser never asks twice for a script that failed, so only a reload mends that. Drafts and waiting touches
 * outlast it. A fault with the table in reach has another cause, which a reload would only repeat.
 */
export async function reloadIfCutOff() {
  if (looking) return;
  looking = true;
  if (!(await reachable())) {
    await tableIsBack();
    location.reload();
  }
  looking = false;
}
