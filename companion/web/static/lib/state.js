// The table's state as this phone knows it, kept current by the event stream.

const HEARTBEAT_MISSED_MS = 14_000;
const CONNECT_MS = 5000;
const PATIENCE_MS = 1000;
const RETRY_MS = 500;

/** `behind` says that the stream is down, so that `state` may be old. `connection` counts how often it came up. */
export const table = { state: null, hasKey: false, behind: false, connection: 0 };

const watchers = new Set();
let stream, timer, doubt, lastEvent;

/** Calls back on every change. Returns a function that ends this. */
export function subscribe(callback) {
  watchers.add(callback);
  return () => watchers.delete(callback);
}

/** Calls back with the state now, and on every change until the signal aborts. */
export function watch(callback, signal) {
  if (signal?.aborted) return;
  const end = subscribe(callback);
  signal?.addEventListener("abort", end);
  if (table.state) callback(table.state);
}

export function change(fields) {
  Object.assign(table, fields);
  if (table.state) for (const callback of [...watchers]) callback(table.state);
}

/** Whether this phone may change the table. One that may not is taken to the joining screen. */
export function requireKey() {
  if (!table.hasKey) location.hash = "#/join";
  return table.hasKey;
}

/** Resolves once the first state is there. */
export function follow() {
  document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  addEventListener("offline", () => change({ behind: true }));
  connect();
  return new Promise((resolve) => {
    const end = subscribe(() => resolve(end()));
  });
}

function disconnect() {
  stream?.close();
  clearTimeout(timer);
  clearTimeout(doubt);
}

function connect() {
  disconnect();
  lastEvent = null;
  stream = new EventSource("/api/events");
  stream.onmessage = ({ data }) => receive(data);
  stream.onerror = lost;
  timer = setTimeout(lost, CONNECT_MS);
  doubt = setTimeout(() => lastEvent || change({ behind: true }), PATIENCE_MS);
}

function lost() {
  disconnect();
  change({ behind: true });
  timer = setTimeout(connect, RETRY_MS);
}

function receive(data) {
  clearTimeout(timer);
  timer = setTimeout(lost, HEARTBEAT_MISSED_MS);
  if (data === lastEvent && !table.behind) return;
  const state = JSON.parse(data);
  const overtaken = lastEvent && state.seq < table.state.seq;
  if (!lastEvent) table.connection += 1;
  lastEvent = data;
  if (!overtaken) change({ state, behind: false });
}

/** Differs whenever the game does. `seq` also rises for a setting or a new name, which spoil no half-made move. */
export const position = ({ id, played, question, events, scores }) =>
  JSON.stringify([id, played, question, events, scores]);
