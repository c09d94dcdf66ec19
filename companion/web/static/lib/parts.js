// Small things that the history, the workshop and the corrections share. `loadLook` brings their styles.

import { saveSettings } from "./api.js";
import { loadStyles } from "./assets.js";
import { control, h, range } from "./dom.js";
import { useState } from "./hooks.js";
import { language, t } from "./i18n.js";
import { cardHead, empty, field, linkButton, slider } from "./widgets.js";

export const loadLook = (href) => Promise.all(["/static/css/parts.css", href].map(loadStyles));

export const invitation = (text) =>
  h("div.card", empty("key", text, linkButton(t("Join in"), "#/join", { class: "primary", icon: "qr" })));

/** A bar that is `share` full. Put its meaning beside it in words. */
export const meter = (share, classes) =>
  h("span.meter", { class: classes, "aria-hidden": true, style: { "--share": share } });

/** The same for a count. */
export const beads = (have, need) =>
  h("div.beads", { "aria-hidden": true }, range(need).map((index) => h("i", { class: index < have && "filled" })));

/** The tabs of a screen. `labels` has them by their addresses, of which one is `current`. */
export function tabs(labels, current) {
  const tab = ([href, label]) => h("a", { href, "aria-current": href === current ? "page" : null }, label);
  return h("nav.tab-row", Object.entries(labels).map(tab));
}

/** A button that shows a picture, with a small `mark` below it. */
export const pictureButton = (picture, label, onclick, { mark, ...props } = {}) =>
  control("button.pictured", label, onclick, props, picture, mark != null && placeMark(mark));

export const placeMark = (mark) => h("span.place-mark", { "data-mark": mark });

export const percent = (share) => share.toLocaleString(language, { style: "percent" });

export function dateText(seconds) {
  const date = new Date(seconds * 1000);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  // The browser's region knows the order of day and month, if it speaks the page's language.
  const locale = navigator.languages.find((tag) => /^(\w+)-[A-Z]{2}$/.exec(tag)?.[1] === language) ?? language;
  return date.toLocaleString(locale, { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

/** A card with a slider for one of the table's settings. It stays where it was dragged until that is saved. */
export function SettingSlider({ name, label, saved, text, help, max, step }) {
  const [dragged, setDragged] = useState();
  const value = dragged ?? saved;
  async function onchange({ target: { valueAsNumber: chosen } }) {
    await saveSettings({ [name]: chosen });
    setDragged((now) => (now === chosen ? undefined : now));
  }
  const input = slider(label, text(value), setDragged, { max, step, value, onchange });
  return h("section.card", cardHead(label, h("b.reading", text(value))), input, help && h("p.lead-in", help));
}

/** As a date field has it: "2024-03-09". */
export const dayOf = (date) => new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** The same time of day as `date` on another day, in seconds since 1970. Today, it is no later than now. */
export function onDay(day, date = new Date()) {
  const moved = new Date(`${day}T${date.toTimeString().slice(0, 8)}`);
  return Math.floor((day === dayOf(new Date()) ? Math.min(moved, Date.now()) : moved) / 1000);
}

export const dayField = (props) => field(t("Played on"), { type: "date", max: dayOf(new Date()), ...props });
