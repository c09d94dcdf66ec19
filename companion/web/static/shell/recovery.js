// What could not be loaded while the table was out of reach is loaded when it is back.

import { attempt, draft, pause } from "../lib/api.js";

const LOOK_MS = 1000;
const CALM_MS = 60_000;
const LOADING = /fetch|import|load failed/i;

/** Any answer will do, even a refusal. */
function reachable() {
  const asked = attempt("HEAD", "/api/state", undefined, { ms: 3 * LOOK_MS });
  return asked.then(Boolean, ({ status }) => status > 0);
}

/** Resolves once the table answers, after a pause at least. */
export async function tableIsBack(signal) {
  do await pause(LOOK_MS);
  while (!signal?.aborted && !(await reachable()));
}

/** This script's own address names the version that the page runs. */
export async function reloadIfUpgraded() {
  const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (answer?.status === 404) location.reload();
}

/** A style sheet fails with an event, and each browser has its own words for a script or a `fetch` that did. */
const isOfLoading = (fault) =>
  fault instanceof Event ||
  fault?.status === 0 ||
  (fault instanceof TypeError && LOADING.test(fault.message));

let looking = false;

/**
 * Takes an error that nothing has caught. A browser never asks twice for a script that failed, so only a reload
 * mends that. Drafts and waiting touches outlast it.
 */
export async function reloadIfCutOff({ reason, error }) {
  if (looking || !isOfLoading(reason ?? error)) return;
  looking = true;
  // With the table in reach it may have another cause, which each reload would only repeat.
  const reloaded = draft("reloaded");
  if (!(await reachable()) || Date.now() - (reloaded.get() ?? 0) > CALM_MS) {
    await tableIsBack();
    reloaded.set(Date.now());
    location.reload();
  }
  looking = false;
}
