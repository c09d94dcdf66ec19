// The touches that change the game go to the table in order, once each, for the question that they saw.

import { randomId } from "./chance.js";
import { t } from "./i18n.js";
import { pref, setPref } from "./prefs.js";
import { attempt, get, pause, Refused, TRIES_MS } from "./requests.js";
import { change, position, table, watch } from "./state.js";
import { toast } from "./toast.js";

/** Within this time a second touch was made before the first one's result was seen. */
export const REACTION_MS = 400;
/** Touches that follow each other as closely as this are a run: nobody reads a notice between them. */
const RUN_MS = 2000;
export { resumeTouches as resumeOutbox, touches as outbox };
const ANSWER_MS = TRIES_MS[0];
const RETRY_MS = 500;

/**
 * `waiting` are not answered yet, and `stalled` says that the first of them has found no table. `missed` came
 * too late for their question. They are kept, so that the player can be asked whether they still apply.
 * `returned` had `expects` and did not count. Their game's page asks about those.
 */
export const touches = { waiting: [], missed: [], returned: [], stalled: false };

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
  const touch = { ...made("/api/actions", body, view), anyTurn, expects };
  // The player has read the notice, and enters it anew.
  if (same(touches.missed[0]?.body, body) && !inRun(touch)) touches.missed.shift();
  // Each piece that is laid fills the next place, and two alike may lie side by side.
  if (view.laying) return queue({ ...touch, follows: true });
  const twin = twinOf(touch);
  if (!twin) return queue({ ...touch, follows: anyTurn });
  // Later than a double touch, it is impatience or a second move, and only the player knows which.
  return touch.since - twin.since < REACTION_MS ? answerTo(twin) : queue({ ...touch, anyTurn: false });
}

/** Any other change that takes `seq`. With `follows`, it applies to what the touches before it leave. */
export function changeGame(path, body, { follows = false } = {}) {
  const touch = { ...made(path, body, table.state), follows };
  const twin = twinOf(touch);
  return twin && (touches.stalled || !follows) ? answerTo(twin) : queue(touch);
}

/** The actions that wait, and that the state does not show yet. */
export const unsent = (state) =>
  touches.waiting.flatMap(({ seq, body }) => (seq !== null && seq < state.seq ? [] : (body.action ?? [])));

/** All of a game's actions that wait, also one that may have arrived. For those that can be shown twice. */
export const waiting = (state) =>
  touches.waiting.flatMap(({ game, body }) => (game === state.id && body.action) || []);

/** Whether this phone brought a state about, as far as it can know before the reply. */
export const isOwn = (state) => touches.waiting.length > 0 || position(state) === lastOutcome;

/** Takes up the touches that waited when the page was left. */
export function resumeTouches() {
  Object.assign(touches, pref("outbox"));
  if (touches.waiting.length) work();
}

/** Gives up all that wait. The first may have arrived already, and then the state shows it. */
export function discardWaiting() {
  for (const touch of touches.waiting) settle(touch, null);
  touches.stalled = false;
  publish();
}

export function discardMissed() {
  touches.missed = [];
  publish();
}

/** Forgets the returned touches for which `isAnswered` holds. */
export function discardReturned(isAnswered) {
  touches.returned = touches.returned.filter((touch) => !isAnswered(touch));
  publish();
}

/** Plays the first of the missed touches for the question in `view`. */
export function playMissed(view) {
  const { path, body } = touches.missed.shift();
  return queue({ ...made(path, body, view), confirmed: true });
}

const seen = (view) => ({ game: view.id, played: view.played, asks: view.asks, at: position(view) });

/** `seq` is the revision for which it was sent. */
const made = (path, body, view) => ({
  id: randomId(),
  path,
  body,
  since: Date.now(),
  seq: null,
  ...seen(view),
});

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** After a touch that did not count, the rest of its run would go to the wrong players or places. */
const inRun = ({ since }) => touches.missed.some((missed) => Math.abs(since - missed.since) < RUN_MS);

const twinOf = ({ at, path, body, expects }) =>
  touches.waiting.find((other) => same([other.at, other.path, other.body, other.expects], [at, path, body, expects]));

const isAsExpected = ({ expects = {} }, state) =>
  Object.entries(expects).every(
    ([path, value]) => (path.split(".").reduce((part, key) => part?.[key], state) ?? null) === value,
  );

const answerTo = ({ id }) =>
  new Promise((resolve) => promised.set(id, [...(promised.get(id) ?? []), resolve]));

async function queue(touch) {
  if (!table.hasKey) {
    location.hash = "#/join";
    return null;
  }
  touches.waiting.push(touch);
  const answer = answerTo(touch);
  work();
  publish();
  return answer;
}

function settle(touch, reply) {
  touches.waiting = touches.waiting.filter((other) => other !== touch);
  for (const resolve of promised.get(touch.id) ?? []) resolve(reply);
  promised.delete(touch.id);
}

const keep = () => setPref("outbox", { waiting: touches.waiting, missed: touches.missed, returned: touches.returned });

function publish() {
  keep();
  change({});
}

async function work() {
  if (working) return;
  working = true;
  try {
    while (touches.waiting.length) await advance(touches.waiting[0]);
  } finally {
    working = false;
  }
}

/** One try for the first touch. If it is not settled by that, it stays the first. */
async function advance(touch) {
  const outcome = await deliver(touch).catch((error) => {
    if (error instanceof Refused) return error;
    throw error;
  });
  if (touches.waiting[0] !== touch) return;
  touches.stalled = outcome instanceof Refused && outcome.undecided;
  if (outcome instanceof Refused && !touches.stalled) fail(touch, outcome);
  else if (outcome === null) fail(touch);
  else if (outcome && !touches.stalled) succeed(touch, outcome);
  publish();
  if (touches.stalled) await pause(RETRY_MS);
}

/** Resolves with the reply, with null if its question has passed, or with undefined to be tried again. */
async function deliver(touch) {
  // Once sent, it goes again just as it was. The table then repeats its reply, or says that it is stale.
  if (touch.seq === null) {
    const { state } = table;
    if (touch.body.action && !touch.anyTurn && !touch.confirmed && inRun(touch)) return null;
    if (position(state) !== touch.at) {
      if (state.id !== touch.game) return null;
      if (await isPlayed(touch)) return state;
      if (!touch.anyTurn || touches.waiting[0] !== touch) return null;
    }
    if (!isAsExpected(touch, state)) return null;
    touch.seq = state.seq;
    keep();
  }
  const { path, body, id, seq } = touch;
  const over = new AbortController();
  try {
    const reply = attempt("POST", path, { seq, ...body }, { id, ms: ANSWER_MS });
    return await Promise.race([reply, shownFirst(touch, over.signal)]);
  } catch (error) {
    if (error.status !== 409 || "seq" in touch.body) throw error;
    // While a verdict waits for the pendulum, the revision stands still.
    if ((await get("/api/state", ANSWER_MS)).seq <= touch.seq) await pause(RETRY_MS);
    touch.seq = null;
  } finally {
    over.abort();
  }
}

/** Where the stream has shown its result and the player has gone on from there, a slow reply holds nobody up. */
const shownFirst = (touch, signal) =>
  new Promise((resolve) =>
    watch(async (state) => {
      const next = touches.waiting[1];
      if (next?.at !== position(state) || next.at === touch.at) return;
      if (await isPlayed(touch).catch(() => false)) resolve(state);
    }, signal),
  );

/** Somebody else entered the same, or the table saved it and was restarted before it could answer. */
async function isPlayed({ body: { action }, played, anyTurn }) {
  if (!action) return false;
  const { actions } = await get("/api/log", ANSWER_MS);
  // The log leaves out what is secret, and may have a tag that no touch has.
  const agrees = (entry) =>
    Object.entries(entry.action).every(
      ([name, value]) => action[name] === undefined || same(action[name], value),
    );
  return actions.slice(played, anyTurn ? undefined : played + 1).some(agrees);
}

/** Those that were made on the same screen as `touch`, before its result showed. */
const behind = (touch) => touches.waiting.filter((other) => other !== touch && other.at === touch.at);

function succeed(touch, reply) {
  const after = reply.state ?? reply;
  lastOutcome = position(after);
  for (const other of behind(touch)) {
    const fits = other.anyTurn || !other.body.action || other.asks === after.asks;
    // After a restart the reply is only the latest state, in which others may have played on.
    if (other.follows && fits && (!touch.body.action || touch.anyTurn || after.played === touch.played + 1))
      Object.assign(other, seen(after));
    else if (other.at !== lastOutcome) miss(other);
  }
  settle(touch, reply);
}

function fail(touch, refusal) {
  const others = behind(touch).filter((other) => !other.anyTurn);
  // What the rules refuse is not worth keeping. A full disk or a replaced key can be put right.
  if (!refusal || touch.expects || (touch.body.action && [401, 507].includes(refusal.status))) miss(touch);
  else settle(touch, null);
  for (const other of others) miss(other);
  if (refusal) toast(refusal.message, "bad");
}

function miss(touch) {
  if (touch.body.action && touch.game === table.state.id) touches[touch.expects ? "returned" : "missed"].push(touch);
  else toast(t("The game had moved on, so that touch did not count."), "bad");
  settle(touch, null);
}
