// Preact's hooks, and those that tie a component to the table.

import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "../vendor/preact/hooks.js";
import { h } from "./dom.js";
import { draft } from "./drafts.js";
import { get, ignoreRefusal, pause } from "./requests.js";
import { subscribe, table } from "./state.js";
import { same } from "./values.js";

export { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState };

/** Gives a function that draws the component anew. */
export const useUpdate = () => useReducer((count) => count + 1, 0)[1];

/** Gives `table`, and draws the component anew whenever that changes. */
export function useTable() {
  const update = useUpdate();
  useLayoutEffect(() => subscribe(update), []);
  return table;
}

/** Like `useState`, but it starts again when `deps` change. A `set` from before that no longer counts. */
function useStateFor(first, deps) {
  const [box, update] = [useMemo(() => ({ value: first() }), deps), useUpdate()];
  function set(next) {
    box.value = typeof next === "function" ? next(box.value) : next;
    update();
  }
  return [box.value, set];
}

/** An object that is emptied when `deps` change, and a function that sets some of its fields. */
export function useNotes(deps = []) {
  const [notes, set] = useStateFor(() => ({}), deps);
  return [notes, (fields) => set((old) => Object.assign(old, fields))];
}

/** Like `useState`, for a `draft` that outlasts a reload. Setting undefined drops it. */
export function useDraft(name, basis) {
  const [kept, update] = [draft(name, basis), useUpdate()];
  function set(next) {
    kept.set(typeof next === "function" ? next(kept.get()) : next);
    update();
  }
  return [kept.get(), set];
}

/** What `load()` resolves with. It is undefined until then, and again whenever `deps` change. */
export function useLoad(load, deps = []) {
  const [value, set] = useStateFor(() => undefined, deps);
  useLayoutEffect(() => void Promise.resolve(load()).then(set), deps);
  return value;
}

/** Like `useState`, and set to what `load()` gives every `ms`, while the page is seen and the table is there. */
export function usePolled(load, ms, first) {
  const [value, setValue] = useState(first);
  const set = (next) => setValue((old) => (!next || same(next, old) ? old : next));
  useEffect(() => {
    let wanted = true;
    (async () => {
      for (; wanted; await pause(ms)) if (!document.hidden && !table.behind) await load().then(set, ignoreRefusal);
    })();
    return () => (wanted = false);
  }, [ms]);
  return [value, set];
}

/** Gives a `ref` for an element. When a drawing takes away the focused control in it, `refocus(element)` is called. */
export function useKeptFocus(refocus) {
  const ref = useRef();
  const focused = ref.current?.contains(document.activeElement) && document.activeElement;
  useLayoutEffect(() => {
    if (focused && (!focused.isConnected || focused.disabled)) refocus(ref.current);
  });
  return ref;
}

/**
 * Resolves with a screen that shows `draw(data, setData)`, which may use hooks. `source` is a route, or a function
 * of the last data that fetches the next. It is asked at first and after each change that the table saved.
 * After a later failure, what is there stays until the next event.
 */
export async function live(source, draw) {
  const load = typeof source === "string" ? () => get(source) : source;
  const { seq } = table.state;
  return h(Live, { load, draw, first: { seq, data: await load() } });
}

function Live({ load, draw, first }) {
  const { state } = useTable();
  const [data, setData] = useState(first.data);
  const asked = useRef(first.seq);
  useLayoutEffect(() => {
    if (asked.current === state.seq) return;
    asked.current = state.seq;
    load(data).then(
      (fresh) => asked.current === state.seq && setData(fresh),
      (error) => ignoreRefusal(error, (asked.current = null)),
    );
  }, [state, table.connection]);
  const ref = useKeptFocus((screen) => screen.closest("main").focus());
  return h("div.screen", { ref }, draw(data, setData));
}
