// Requests to the table.

import { t } from "./i18n.js";
import { acceptReply, change, table } from "./state.js";
import { toast } from "./toast.js";
import { words } from "./words.js";

/** `message` is in the phone's language. `status` is 0 if the table was not reached. */
export class Refused extends Error {
  constructor(status, body) {
    super(body?.code ? words(body) : t("The table does not answer. Check the Wi-Fi, and try again."));
    Object.assign(this, { status, code: body?.code, params: body?.params });
  }
}

/** Resolves with the JSON answer, or throws `Refused`. A file is sent as it is, anything else as JSON. */
export async function request(method, path, body) {
  const response = await fetch(path, { method, ...payload(body) }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.status === 401) change({ hasKey: false });
  if (!response?.ok) throw new Refused(response?.status ?? 0, answer);
  if (answer?.seq != null && "notice" in answer) acceptReply(answer);
  return answer ?? {};
}

function payload(body) {
  if (body === undefined || body instanceof Blob) return { body };
  return { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
}

export const get = (path) => request("GET", path);

/**
 * A request that takes the key. It resolves with the answer, or with null once the player has been told why not.
 * A phone with no key is taken to the joining screen.
 */
export async function send(method, path, body) {
  if (!table.hasKey) {
    location.hash = "#/join";
    return null;
  }
  try {
    return await request(method, path, body);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    // 409: somebody else pressed first, and the stream brings what they did.
    if (error.status !== 409) toast(error.message, "bad");
    return null;
  }
}

export const post = (path, body = {}) => send("POST", path, body);

let busy = false;

/** A change to the game. While one is on its way, a second touch is dropped. */
export async function changeGame(path, body) {
  if (busy) return null;
  busy = true;
  try {
    return await post(path, { seq: table.state.seq, ...body });
  } finally {
    busy = false;
  }
}

export const act = (action) =>
  changeGame("/api/actions", Array.isArray(action) ? { actions: action } : { action });

export async function checkAccess() {
  const access = await get("/api/access");
  change({ hasKey: access.has_key });
  return access;
}
