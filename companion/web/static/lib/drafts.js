// What was entered and is not saved yet. It outlasts another screen, a reload and a closed tab.

import { pref, setPref } from "./prefs.js";

const KEPT_MS = 12 * 3600 * 1000;

/**
 * One draft, with `get()`, `set(value)` and `drop()`. The value is anything that JSON holds, and `get` gives
 * undefined if there is none. `basis` is what it was entered for, such as a game's id: with another, it is gone.
 */
export function draft(name, basis = null) {
  const stamp = JSON.stringify(basis);
  const store = (entry) => setPref("drafts", { ...recent(), [name]: entry });
  return {
    get() {
      const entry = recent()[name];
      return entry?.stamp === stamp ? entry.value : undefined;
    },
    set: (value) => store({ stamp, value, at: Date.now() }),
    drop: () => store(undefined),
  };
}

const recent = () =>
  Object.fromEntries(
    Object.entries(pref("drafts") ?? {}).filter(([, entry]) => entry && Date.now() - entry.at < KEPT_MS),
  );
