// Style sheets and sprite sheets, each loaded once and only when a screen needs it.

import { append, h } from "./dom.js";

/** Remembers the promise for each argument. One that failed is tried again. */
export function once(load) {
  const started = new Map();
  return (name) => {
    if (!started.has(name)) {
      started.set(name, load(name));
      started.get(name).catch(() => started.delete(name));
    }
    return started.get(name);
  };
}

/** After an upgrade a file has another address. That fails as a lost connection does, and the page reloads. */
export async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new TypeError(`Failed to fetch ${address}`);
  return response;
}

export const loadStyles = once(
  (href) =>
    new Promise((onload, onerror) =>
      Object.assign(append(document.head, "link", { rel: "stylesheet", href }), { onload, onerror }),
    ),
);

export const loadSprites = once(async (href) => {
  const text = await (await fetched(href)).text();
  const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  append(document.body, "div", { class: "sprites", "aria-hidden": true }).append(sheet);
});

/** A picture from a loaded sprite sheet. It is decoration: put its meaning beside it in words. */
export const sprite = (id, classes) =>
  h("svg.sprite", { class: classes, "aria-hidden": true }, h("use", { href: `#${id}` }));

/** One of the line icons in art/icons.svg. */
export const icon = (name) => sprite(`i-${name}`, "icon");
