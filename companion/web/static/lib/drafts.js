// What this phone remembers: its preferences, and what was entered and is not saved yet.

const KEPT_MS = 12 * 3600 * 1000;

/** A browser that refuses storage remembers until the page is closed. */
const fallback = new Map();

export function pref(name) {
  try {
    return JSON.parse(localStorage.getItem(`boardside.${name}`)) ?? fallback.get(name);
  } catch {
    return fallback.get(name);
  }
}

export function setPref(name, value) {
  try {
    localStorage.setItem(`boardside.${name}`, JSON.stringify(value));
  } catch {
    fallback.set(name, value);
  }
}

/**
 * One draft, with `get()`, `set(value)` and `drop()`. The value is anything that JSON holds, and `get` gives
 * undefined if there is none. `basis` is what it was entered for, such as a game's id: with another, it is gone.
 */
export function draft(name, basis = null) {
  const stamp = JSON.stringify(basis);
  const store = (entry) => setPref("drafts", { ...recent(), [name]: entry });
  return {
    get: () => (recent()[name]?.stamp === stamp ? recent()[name].value : undefined),
    set: (value) => store({ stamp, value, at: Date.now() }),
    drop: () => store(undefined),
  };
}

function recent() {
  const isRecent = ([, entry]) => entry && Date.now() - entry.at < KEPT_MS;
  return Object.fromEntries(Object.entries(pref("drafts") ?? {}).filter(isRecent));
}
