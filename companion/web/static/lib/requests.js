// The way to the table. A change that gets no answer is sent again under the same name, and is made once.

import { t } from "./i18n.js";
import { change, table } from "./state.js";
import { randomId } from "./values.js";
import { words } from "./words.js";

/** How long each try of a change waits for its answer. */
export const TRIES_MS = [4000, 4000, 8000];
const BETWEEN_TRIES_MS = 300;

/** `message` is in the phone's language. `status` is 0 if the table was not reached. */
export class Refused extends Error {
  constructor(status, body) {
    super(body?.code ? words(body) : t("The table does not answer. Check the Wi-Fi, and try again."));
    Object.assign(this, { status, code: body?.code, params: body?.params });
  }

  /** Whether the change may have been made, or may yet be. */
  get undecided() {
    return this.status === 0 || this.code === "still_working";
  }
}

/** For a promise's `catch`: a refusal goes to `handle`, and any other error goes on. */
export const ifRefused = (handle) => (error) => {
  if (!(error instanceof Refused)) throw error;
  return handle(error);
};

/** For a request whose failure only leaves things as they are. */
export const ignoreRefusal = ifRefused(() => undefined);

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves with the JSON answer, or throws `Refused`. A file is sent as it is, anything else as JSON. */
export async function request(method, path, body, id = randomId()) {
  if (method === "GET" || body instanceof Blob) return attempt(method, path, body);
  const tries = [...TRIES_MS];
  for (;;) {
    try {
      return await attempt(method, path, body, { id, ms: tries[0] });
    } catch (error) {
      if (error.status === 0) tries.shift();
      if (!error.undecided || !tries.length) throw error;
      await pause(BETWEEN_TRIES_MS);
    }
  }
}

/** With `ms`, it waits no longer than that. */
export const get = (path, ms) => attempt("GET", path, undefined, { ms });

/** One try of a request. `id` names the change, and is the same in each of its tries. */
export async function attempt(method, path, body, { id, ms } = {}) {
  const waiting = new AbortController();
  const timer = ms && setTimeout(() => waiting.abort(), ms);
  const asJson = body !== undefined && !(body instanceof Blob);
  const sent = asJson ? JSON.stringify(body) : body;
  const headers = {
    ...(asJson && { "Content-Type": "application/json" }),
    ...(id && { "Idempotency-Key": id }),
  };
  let response, answer;
  try {
    response = await fetch(path, { method, headers, body: sent, signal: waiting.signal });
    answer = await response.json();
  } catch (error) {
    // An answer that is no JSON still has its status.
    if (error.name !== "SyntaxError") throw new Refused(0);
  } finally {
    clearTimeout(timer);
  }
  if (response.status === 401) change({ hasKey: false });
  if (!response.ok) throw new Refused(response.status, answer);
  // A reply can overtake the stream, or be overtaken by it. Only a newer one counts.
  if (answer?.seq != null && "notice" in answer && answer.seq > table.state.seq) change({ state: answer });
  return answer ?? {};
}
