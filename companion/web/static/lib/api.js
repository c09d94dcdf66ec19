// All that a screen or a game knows and asks of the table. What it draws with is in ui.js.

import { REACTION_MS } from "./outbox.js";
import { get, ifRefused, request } from "./requests.js";
import { change, requireKey } from "./state.js";
import { toast } from "./toast.js";

export * from "./drafts.js";
export * from "./games.js";
export * from "./outbox.js";
export * from "./requests.js";
export * from "./state.js";
export * from "./words.js";

const READ_MS = 20_000;

let latest;

/** For a promise's `catch`: tells the player why the table refused, and gives null. */
export const toastRefusal = ifRefused(({ message }) => {
  toast(message, "bad");
  return null;
});

/**
 * A request that takes the key. It resolves with the answer, or with null once the player has been told why not.
 * A phone with no key is taken to the joining screen. A double touch makes one request.
 */
export async function send(method, path, body) {
  const wanted = JSON.stringify([method, path, body]);
  if (latest?.wanted === wanted && performance.now() - latest.since < REACTION_MS) return latest.answer;
  if (!requireKey()) return null;
  const asked = method === "GET" ? get(path, READ_MS) : request(method, path, body);
  const sent = { wanted, since: performance.now(), answer: asked.catch(toastRefusal) };
  latest = body instanceof Blob ? null : sent;
  return sent.answer.finally(() => latest === sent && (latest = null));
}

export const post = (path, body = {}) => send("POST", path, body);

/** Does what one of the table's buttons does. */
export const pressButton = (name) => post("/api/gestures", { press: name });

export const saveSettings = (settings) => send("PUT", "/api/settings", settings);

export async function checkAccess() {
  const access = await get("/api/access", READ_MS);
  change({ hasKey: access.has_key });
  return access;
}
