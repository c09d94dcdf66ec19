// This phone's request to join. It goes on while another screen shows, and after a reload.

import { change, checkAccess, draft, get, ifRefused, pause, request, table } from "../lib/api.js";
import { randomId, t, toast } from "../lib/ui.js";

const POLL_MS = 500;
const ANSWER_MS = 4000;

/** `code` is there once the table has heard the request. `problem` is why the last one failed. */
export const asking = { open: false, code: null, problem: null };

const kept = draft("joining");

/** Takes up a request that was open when the page was left. */
export const resumeAsking = () => kept.get() && ask();

export async function ask() {
  if (asking.open) return;
  Object.assign(asking, { open: true, code: null, problem: null });
  change({});
  const refusal = await answer().then((granted) => granted && enter()).catch(ifRefused((error) => error));
  if (refusal) asking.problem = refusal.message;
  // The table may have heard it. Then the next try must come from the same asker.
  if (!refusal?.undecided) kept.drop();
  asking.open = false;
  if (asking.problem && !location.hash.startsWith("#/join")) toast(asking.problem, "bad");
  change({});
}

/** Resolves with whether the table has let this phone in. */
async function answer() {
  if (table.hasKey) return false;
  const { ticket, code } = kept.get()?.ticket ? kept.get() : await knock();
  asking.code = code;
  change({});
  while (!table.hasKey) {
    const { status } = await get(`/api/join/${ticket}`, ANSWER_MS).catch((error) => {
      if (!error.undecided) throw error;
      return { status: "waiting" };
    });
    if (status === "granted") return true;
    if (status !== "waiting") break;
    await pause(POLL_MS);
  }
  if (!table.hasKey) asking.problem = t("Nobody let this phone in. Ask again.");
  return false;
}

async function knock() {
  const { id } = kept.get() ?? { id: randomId() };
  kept.set({ id });
  const found = await request("POST", "/api/join", {}, id);
  kept.set(found);
  return found;
}

/** For a phone that has just been given the key. */
export async function enter() {
  if (!(await checkAccess()).has_key)
    return toast(t("This browser refuses cookies, so it cannot keep the key."), "bad");
  toast(t("You are in. Have a good game!"));
  if (location.hash.startsWith("#/join")) location.hash = "#/";
}
