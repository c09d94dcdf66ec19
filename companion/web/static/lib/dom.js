// Describing elements, for Preact to draw. Strings always become text, never markup.

import { createElement, render } from "../vendor/preact/preact.js";

export { render };

/**
 * h("button.primary", {onclick, disabled, style: {"--x": 1}}, "text", child, [more]), or h(Component, props).
 * Props may be left out. The first class is the default `key`: a control that means something else is a new element.
 */
export function h(type, ...rest) {
  const [props, children] = split(rest);
  if (typeof type === "function") return createElement(type, props, ...children);
  const [tag, ...classes] = type.split(".");
  const names = [...classes, props.class].flat().filter(Boolean).join(" ");
  const defaults = { key: classes[0], ...(tag === "button" && { type: "button" }) };
  return createElement(tag, { ...defaults, ...props, class: names || undefined }, ...children);
}

const split = (rest) => [rest[0]?.constructor === Object ? rest.shift() : {}, rest.flat(Infinity)];

/** Like `h`, for a set of controls that screen readers know by a label. */
export const group = (type, label, ...rest) => withProps(type, { role: "group", "aria-label": label }, rest);

/** Like `h`, for pictures that screen readers read as one label. */
export const image = (type, label, ...rest) => withProps(type, { role: "img", "aria-label": label }, rest);

/** Like `h`, for a button that shows a picture in place of its label. */
export const control = (type, label, onclick, ...rest) =>
  withProps(type, { "aria-label": label, title: label, onclick }, rest);

function withProps(type, given, rest) {
  const [props, children] = split(rest);
  return h(type, { ...given, ...props }, children);
}

/** A real element at the end of `parent`, for what lives outside of any screen. */
export function append(parent, tag, attributes = {}) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

export const range = (count, from = 0) => Array.from({ length: count }, (_, index) => index + from);

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
