// Describing elements, for Preact to draw. Strings always become text, never markup.

import { createElement, render } from "../vendor/preact/preact.js";

export { render };

/**
 * h("button.primary", {onclick, disabled, style: {"--x": 1}}, "text", child, [more]), or h(Component, props).
 * Props may be left out. The first class is the default `key`: a control that means something else is a new element.
 */
export function h(type, ...rest) {
  const props = rest[0]?.constructor === Object ? rest.shift() : {};
  const children = rest.flat(Infinity);
  if (typeof type === "function") return createElement(type, props, ...children);
  const [tag, ...classes] = type.split(".");
  const names = [...classes, props.class].flat().filter(Boolean).join(" ");
  return createElement(tag, { key: classes[0], ...props, class: names || undefined }, ...children);
}

/** A real element at the end of `parent`, for what lives outside of any screen. */
export function append(parent, tag, attributes = {}) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

export const range = (count, from = 0) => Array.from({ length: count }, (_, index) => index + from);

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
