// The controls that every screen shares.

import { icon, sprite } from "./assets.js";
import { control, group, h } from "./dom.js";
import { languages, t } from "./i18n.js";

export const COLOURS = ["green", "red", "yellow", "blue"];
const SEAT_COLOURS = [...COLOURS, "violet", "white", "orange", "turquoise"];
const TONE_ICONS = { info: "info", good: "check", warn: "warning", bad: "warning" };

export const seatColour = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];

/** The class that sets `--hue`, `--hue-line` and `--on-hue` to a seat's colour. */
export const seatClass = (seat) => `hue-${seatColour(seat)}`;

/** A colour is always also a shape. */
export const shape = (colour) => sprite(`shape-${colour}`, `shape hue-${colour}`);

/** The table's six buttons, and what each shows. */
export const BUTTONS = [...COLOURS, "undo", "no"];

export const buttonFace = (name) => (COLOURS.includes(name) ? shape(name) : icon(name === "no" ? "close" : name));

export const pawn = (seat) => sprite(`pawn-${seat % SEAT_COLOURS.length}`, `avatar ${seatClass(seat)}`);

/** Props may have `icon`, and a `class` of "primary", "danger", "quiet" or "wide". */
export const button = (label, onclick, { icon: name, ...props } = {}) =>
  h("button.button", { onclick, ...props }, name && icon(name), h("span", label));

export const linkButton = (label, href, { icon: name, ...props } = {}) =>
  h("a.button", { href, ...props }, name && icon(name), h("span", label));

export const iconButton = (name, label, onclick, props = {}) =>
  control("button.round", label, onclick, props, icon(name));

export const caption = (label, help) => h("span.caption", h("span", label), help && h("small", help));

/** A row of a `.menu`. `lead` is an icon's name or a picture; `target` an address or a function. */
export function menuRow(lead, label, target, help, props) {
  const parts = [typeof lead === "string" ? icon(lead) : lead, caption(label, help), icon("next")];
  return typeof target === "string"
    ? h("a.menu-row", { href: target, ...props }, parts)
    : h("button.menu-row", { onclick: target }, parts);
}

export function toggle(label, checked, choose, help) {
  const props = { type: "checkbox", role: "switch", checked, onchange: ({ target }) => choose(target.checked) };
  return h("label.setting", caption(label, help), h("input.switch", props));
}

/** One of a few. `choices` are pairs of a value and its label. */
export function segments(label, choices, value, choose) {
  const segment = ([choice, text]) =>
    h("button", { "aria-pressed": choice === value, onclick: () => choose(choice) }, text);
  return group("div.segments", label, choices.map(segment));
}

/** The same for one of many. `choose` gets the value as text. */
export function select(label, choices, value, choose, props) {
  const options = choices.map(([choice, text]) => h("option", { value: choice }, text));
  return h("select", { "aria-label": label, value, onchange: ({ target }) => choose(target.value), ...props }, options);
}

/** `text` is the value in words. Props have the `value` and the `max`. */
export function slider(label, text, choose, props) {
  const oninput = ({ target }) => choose(target.valueAsNumber);
  return h("input", { type: "range", min: 0, "aria-label": label, "aria-valuetext": text, oninput, ...props });
}

export const languageChoices = () =>
  Object.entries(languages).map(([code, name]) => [code, h("span", { lang: code }, name)]);

export const stepper = (label, value, least, most, onchange) =>
  group(
    "div.stepper",
    label,
    iconButton("minus", t("Less"), () => onchange(value - 1), { disabled: value <= least }),
    h("output", value),
    iconButton("plus", t("More"), () => onchange(value + 1), { disabled: value >= most }),
  );

export const setting = (label, control, help) => h("div.setting", caption(label, help), control);

export const field = (label, props) => h("label.field", h("span", label), h("input", { type: "text", ...props }));

/** The props of a text box for a name or a title. */
export const NAME_BOX = { type: "text", maxlength: 100, autocomplete: "off" };

/** Those of one that the phone's keyboard must not correct. */
export const VERBATIM_BOX = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: false };

/** A card under a heading. */
export const card = (title, ...content) => h("section.card.stack", { key: title }, h("h2", title), content);

/** A card's heading, with something at its end. */
export const cardHead = (title, aside) => h("div.row", h("h2.grow", title), aside);

/** `tone` is "info", "good", "warn" or "bad". */
export const note = (tone, ...content) =>
  h("div.note", { class: tone }, icon(TONE_ICONS[tone]), h("div.grow", content));

/** A note with controls beside its text. */
export const noteWith = (tone, text, ...controls) => note(tone, h("div.row", h("div.grow", text), controls));

/** The top of a screen. `back` is where its arrow leads. */
export const heading = (title, back = "#/") =>
  h("div.heading", h("a.round", { href: back, "aria-label": t("Back") }, icon("back")), h("h1", title));

export const empty = (name, text, ...more) => h("div.empty", icon(name), h("p", text), more);

export const spinner = (text, props) =>
  h("p.waiting", { role: "status", ...props }, h("span.dots", h("i"), h("i"), h("i")), text);
