// What a screen asks of the table.

import { get, Refused, request } from "./requests.js";
import { change, table } from "./state.js";
import { toast } from "./toast.js";
import { REACTION_MS } from "./outbox.js";

export { get, Refused, request };
export { act, changeGame, outbox } from "./outbox.js";

const READ_MS = 20_000;

let latest;

/**
 * A request that takes the key. It resolves with the answer, or with null once the player has been told why not.
 * A phone with no key is taken to the joining screen. A double touch makes one request.
 */
export function send(method, path, body) {
  const wanted = JSON.stringify([method, path, body]);
  if (latest?.wanted === wanted && performance.now() - latest.since < REACTION_MS) return latest.answer;
  const sent = { wanted, since: performance.now(), answer: told(method, path, body) };
  latest = body instanceof Blob ? null : sent;
  return sent.answer.finally(() => latest === sent && (latest = null));
}

async function told(method, path, body) {
  if (!table.hasKey) {
    location.hash = "#/join";
    return null;
  }
  try {
    return await (method === "GET" ? get(path, READ_MS) : request(method, path, body));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    toast(error.message, "bad");
    return null;
  }
}

export const post = (path, body = {}) => send("POST", path, body);

export async function checkAccess() {
  const access = await get("/api/access", READ_MS);
  change({ hasKey: access.has_key });
  return access;
}
