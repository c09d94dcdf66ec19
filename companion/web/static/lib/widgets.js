// The controls that every screen shares.

import { icon, sprite } from "./assets.js";
import { h } from "./dom.js";
import { languages, t } from "./i18n.js";

export const COLOURS = ["green", "red", "yellow", "blue"];
const SEAT_COLOURS = [...COLOURS, "violet", "white", "orange", "turquoise"];

export const seatColour = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];

/** The class that sets `--hue`, `--hue-line` and `--on-hue` to a seat's colour. */
export const seatClass = (seat) => `hue-${seatColour(seat)}`;

/** A colour is always also a shape. */
export const shape = (colour) => sprite(`shape-${colour}`, `shape hue-${colour}`);

export const pawn = (seat) => sprite(`pawn-${seat % SEAT_COLOURS.length}`, `avatar ${seatClass(seat)}`);

/** Props may have `icon`, and a `class` of "primary", "danger", "quiet" or "wide". */
export const button = (label, onclick, { icon: name, ...props } = {}) =>
  h("button.button", { type: "button", onclick, ...props }, name && icon(name), h("span", label));

export const linkButton = (label, href, { icon: name, ...props } = {}) =>
  h("a.button", { href, ...props }, name && icon(name), h("span", label));

export const iconButton = (name, label, onclick, props) =>
  h("button.round", { type: "button", onclick, "aria-label": label, title: label, ...props }, icon(name));

const caption = (label, help) => h("span.caption", h("span", label), help && h("small", help));

/** A row of a `.menu`. `lead` is an icon's name or a picture; `target` an address or a function. */
export function menuRow(lead, label, target, help, props) {
  const parts = [typeof lead === "string" ? icon(lead) : lead, caption(label, help), icon("next")];
  return typeof target === "string"
    ? h("a.menu-row", { href: target, ...props }, parts)
    : h("button.menu-row", { type: "button", onclick: target }, parts);
}

export const toggle = (label, checked, onchange, help) =>
  h(
    "label.setting",
    caption(label, help),
    h("input.switch", {
      type: "checkbox",
      role: "switch",
      checked,
      onchange: (event) => onchange(event.target.checked),
    }),
  );

/** One of a few. `choices` are pairs of a value and its label. */
export const segments = (label, choices, value, onchange) =>
  h(
    "div.segments",
    { role: "group", "aria-label": label },
    choices.map(([choice, text]) =>
      h(
        "button",
        { type: "button", "aria-pressed": choice === value, onclick: () => onchange(choice) },
        text,
      ),
    ),
  );

export const languageChoices = () =>
  Object.entries(languages).map(([code, name]) => [code, h("span", { lang: code }, name)]);

export const stepper = (label, value, least, most, onchange) =>
  h(
    "div.stepper",
    { role: "group", "aria-label": label },
    iconButton("minus", t("Less"), () => onchange(value - 1), { disabled: value <= least }),
    h("output", value),
    iconButton("plus", t("More"), () => onchange(value + 1), { disabled: value >= most }),
  );

export const setting = (label, control, help) => h("div.setting", caption(label, help), control);

export const field = (label, props) =>
  h("label.field", h("span", label), h("input", { type: "text", ...props }));

/** `tone` is "info", "good", "warn" or "bad". */
export const note = (tone, ...content) =>
  h(
    "div.note",
    { class: tone },
    icon({ info: "info", good: "check" }[tone] ?? "warning"),
    h("div.grow", content),
  );

/** A note with controls beside its text. */
export const noteWith = (tone, text, ...controls) => note(tone, h("div.row", h("div.grow", text), controls));

/** The top of a screen. `back` is where its arrow leads. */
export const heading = (title, back = "#/") =>
  h("div.heading", h("a.round", { href: back, "aria-label": t("Back") }, icon("back")), h("h1", title));

export const empty = (name, text, ...more) => h("div.empty", icon(name), h("p", text), more);

export const spinner = (text) =>
  h("p.waiting", { role: "status" }, h("span.dots", h("i"), h("i"), h("i")), text);
