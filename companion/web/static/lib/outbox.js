// The entries that change the game go to the table in order, once each, for the question that they saw.

import { pref, setPref } from "./drafts.js";
import { t } from "./i18n.js";
import { attempt, get, ifRefused, pause, Refused, TRIES_MS } from "./requests.js";
import { change, position, requireKey, table, watch } from "./state.js";
import { toast } from "./toast.js";
import { randomId, same } from "./values.js";

/** Within this time a second touch was made before the first one's result was seen. */
export const REACTION_MS = 400;
/** Entries that follow each other as closely as this are a run: nobody reads a notice between them. */
const RUN_MS = 2000;
const ANSWER_MS = TRIES_MS[0];
const RETRY_MS = 500;

/**
 * `waiting` are not answered yet, and `stalled` says that the first of them has found no table. `missed` came
 * too late for their question. They are kept, so that the player can be asked whether they still apply.
 * `returned` had `expects` and did not count. Their game's page asks about those.
 */
export const outbox = { waiting: [], missed: [], returned: [], stalled: false };

const promised = new Map();
let working = false;
let lastOutcome;

/**
 * Plays an action, or a list of them. Resolves with the state after it, or with null once the player has been
 * told why not. `view` is what the screen showed. An action with `anyTurn` means the same whoever is asked.
 * One with `expects`, such as {"rows.0.1": 22}, is played only while the state has those values.
 */
export function act(action, { view = table.state, anyTurn = false, expects } = {}) {
  const body = Array.isArray(action) ? { actions: action } : { action };
  const entry = { ...made("/api/actions", body, view), anyTurn, expects };
  // The player has read the notice, and enters it anew.
  if (same(outbox.missed[0]?.body, body) && !inRun(entry)) outbox.missed.shift();
  // Each piece that is laid fills the next place, and two alike may lie side by side.
  if (view.laying) return queue({ ...entry, follows: true });
  const duplicate = duplicateOf(entry);
  if (!duplicate) return queue({ ...entry, follows: anyTurn });
  // Later than a double touch, it is impatience or a second move, and only the player knows which.
  return entry.since - duplicate.since < REACTION_MS ? answerTo(duplicate) : queue({ ...entry, anyTurn: false });
}

/** Any other change that takes `seq`. With `follows`, it applies to what the entries before it leave. */
export function changeGame(path, body, { follows = false } = {}) {
  const entry = { ...made(path, body, table.state), follows };
  const duplicate = duplicateOf(entry);
  return duplicate && (outbox.stalled || !follows) ? answerTo(duplicate) : queue(entry);
}

/** The actions that wait, and that the state does not show yet. */
export const unsent = (state) =>
  outbox.waiting.flatMap(({ seq, body }) => (seq !== null && seq < state.seq ? [] : (body.action ?? [])));

/** All of a game's actions that wait, also one that may have arrived. For those that can be shown twice. */
export const waiting = (state) =>
  outbox.waiting.flatMap(({ game, body }) => (game === state.id && body.action) || []);

/** Whether this phone brought a state about, as far as it can know before the reply. */
export const isOwn = (state) => outbox.waiting.length > 0 || position(state) === lastOutcome;

/** Takes up the entries that waited when the page was left. */
export function resumeOutbox() {
  Object.assign(outbox, pref("outbox"));
  if (outbox.waiting.length) work();
}

/** Gives up all that wait. The first may have arrived already, and then the state shows it. */
export function discardWaiting() {
  for (const entry of outbox.waiting) settle(entry, null);
  outbox.stalled = false;
  publish();
}

export function discardMissed() {
  outbox.missed = [];
  publish();
}

/** Forgets the returned entries for which `isAnswered` holds. */
export function discardReturned(isAnswered) {
  outbox.returned = outbox.returned.filter((entry) => !isAnswered(entry));
  publish();
}

/** Plays the first of the missed entries for the question in `view`. */
export function playMissed(view) {
  const { path, body } = outbox.missed.shift();
  return queue({ ...made(path, body, view), confirmed: true });
}

const seen = (view) => ({ game: view.id, played: view.played, asks: view.asks, at: position(view) });

/** `seq` is the revision for which it was sent. */
const made = (path, body, view) => ({ id: randomId(), path, body, since: Date.now(), seq: null, ...seen(view) });

/** After an entry that did not count, the rest of its run would go to the wrong players or places. */
const inRun = ({ since }) => outbox.missed.some((missed) => Math.abs(since - missed.since) < RUN_MS);

const duplicateOf = ({ at, path, body, expects }) =>
  outbox.waiting.find((other) => same([other.at, other.path, other.body, other.expects], [at, path, body, expects]));

const isAsExpected = ({ expects = {} }, state) =>
  Object.entries(expects).every(
    ([path, value]) => (path.split(".").reduce((part, key) => part?.[key], state) ?? null) === value,
  );

const answerTo = ({ id }) =>
  new Promise((resolve) => promised.set(id, [...(promised.get(id) ?? []), resolve]));

async function queue(entry) {
  if (!requireKey()) return null;
  outbox.waiting.push(entry);
  const answer = answerTo(entry);
  work();
  publish();
  return answer;
}

function settle(entry, reply) {
  outbox.waiting = outbox.waiting.filter((other) => other !== entry);
  for (const resolve of promised.get(entry.id) ?? []) resolve(reply);
  promised.delete(entry.id);
}

const keep = () => setPref("outbox", { waiting: outbox.waiting, missed: outbox.missed, returned: outbox.returned });

function publish() {
  keep();
  change({});
}

async function work() {
  if (working) return;
  working = true;
  try {
    while (outbox.waiting.length) await advance(outbox.waiting[0]);
  } finally {
    working = false;
  }
}

/** One try for the first entry. If it is not settled by that, it stays the first. */
async function advance(entry) {
  const outcome = await deliver(entry).catch(ifRefused((refusal) => refusal));
  if (outbox.waiting[0] !== entry) return;
  outbox.stalled = outcome instanceof Refused && outcome.undecided;
  if (outcome instanceof Refused && !outbox.stalled) fail(entry, outcome);
  else if (outcome === null) fail(entry);
  else if (outcome && !outbox.stalled) succeed(entry, outcome);
  publish();
  if (outbox.stalled) await pause(RETRY_MS);
}

/** Resolves with the reply, with null if its question has passed, or with undefined to be tried again. */
async function deliver(entry) {
  // Once sent, it goes again just as it was. The table then repeats its reply, or says that it is stale.
  if (entry.seq === null) {
    const { state } = table;
    if (entry.body.action && !entry.anyTurn && !entry.confirmed && inRun(entry)) return null;
    if (position(state) !== entry.at) {
      if (state.id !== entry.game) return null;
      if (await isPlayed(entry)) return state;
      if (!entry.anyTurn || outbox.waiting[0] !== entry) return null;
    }
    if (!isAsExpected(entry, state)) return null;
    entry.seq = state.seq;
    keep();
  }
  const { path, body, id, seq } = entry;
  const over = new AbortController();
  try {
    const reply = attempt("POST", path, { seq, ...body }, { id, ms: ANSWER_MS });
    return await Promise.race([reply, shownFirst(entry, over.signal)]);
  } catch (error) {
    if (error.status !== 409 || "seq" in entry.body) throw error;
    // While a verdict waits for the pendulum, the revision stands still.
    if ((await get("/api/state", ANSWER_MS)).seq <= entry.seq) await pause(RETRY_MS);
    entry.seq = null;
  } finally {
    over.abort();
  }
}

/** Where the stream has shown its result and the player has gone on from there, a slow reply holds nobody up. */
const shownFirst = (entry, signal) =>
  new Promise((resolve) =>
    watch(async (state) => {
      const next = outbox.waiting[1];
      if (next?.at !== position(state) || next.at === entry.at) return;
      if (await isPlayed(entry).catch(() => false)) resolve(state);
    }, signal),
  );

/** Somebody else entered the same, or the table saved it and was restarted before it could answer. */
async function isPlayed({ body: { action }, played, anyTurn }) {
  if (!action) return false;
  const { actions } = await get("/api/log", ANSWER_MS);
  // The log leaves out what is secret, and may have a tag that no entry has.
  const agrees = (logged) =>
    Object.entries(logged.action).every(
      ([name, value]) => action[name] === undefined || same(action[name], value),
    );
  return actions.slice(played, anyTurn ? undefined : played + 1).some(agrees);
}

/** Those that were made on the same screen as `entry`, before its result showed. */
const behind = (entry) => outbox.waiting.filter((other) => other !== entry && other.at === entry.at);

function succeed(entry, reply) {
  const after = reply.state ?? reply;
  lastOutcome = position(after);
  for (const other of behind(entry)) {
    const fits = other.anyTurn || !other.body.action || other.asks === after.asks;
    // After a restart the reply is only the latest state, in which others may have played on.
    if (other.follows && fits && (!entry.body.action || entry.anyTurn || after.played === entry.played + 1))
      Object.assign(other, seen(after));
    else if (other.at !== lastOutcome) miss(other);
  }
  settle(entry, reply);
}

function fail(entry, refusal) {
  const others = behind(entry).filter((other) => !other.anyTurn);
  // What the rules refuse is not worth keeping. A full disk or a replaced key can be put right.
  if (!refusal || entry.expects || (entry.body.action && [401, 507].includes(refusal.status))) miss(entry);
  else settle(entry, null);
  for (const other of others) miss(other);
  if (refusal) toast(refusal.message, "bad");
}

export const toastTooLate = () => toast(t("The game had moved on, so that touch did not count."), "bad");

function miss(entry) {
  if (entry.body.action && entry.game === table.state.id) outbox[entry.expects ? "returned" : "missed"].push(entry);
  else toastTooLate();
  settle(entry, null);
}
