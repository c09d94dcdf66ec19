// What this phone remembers. A browser that refuses storage remembers until the page is closed.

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
