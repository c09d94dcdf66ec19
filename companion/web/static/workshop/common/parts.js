// Small things that the history, the workshop and the corrections share.

import { Refused } from "../../lib/api.js";
import { loadStyles } from "../../lib/assets.js";
import { h, range } from "../../lib/dom.js";
import { loadGame, outlines } from "../../lib/games.js";
import { useRef, useState } from "../../lib/hooks.js";
import { language, t } from "../../lib/i18n.js";
import { sheet } from "../../lib/sheet.js";
import { button, empty, field, linkButton, note } from "../../lib/widgets.js";

export const loadLook = (href) => Promise.all(["/static/workshop/common/parts.css", href].map(loadStyles));

/** Every game, by its id. */
export async function allGames() {
  const games = await Promise.all(Object.keys(outlines).map(loadGame));
  return Object.fromEntries(games.map((game) => [game.id, game]));
}

export const invitation = (text) =>
  h("div.card", empty("key", text, linkButton(t("Join in"), "#/join", { class: "primary", icon: "qr" })));

/** A bar that is `share` full. Put its meaning beside it in words. */
export const meter = (share, classes) =>
  h("span.meter", { class: classes, "aria-hidden": true, style: { "--share": share } });

/** The same for a count. */
export const beads = (have, need) =>
  h(
    "div.beads",
    { "aria-hidden": true },
    range(need).map((index) => h("i", { class: index < have && "filled" })),
  );

/** The tabs of a screen, each with an address. `choices` are triples of an id, a label and that address. */
export const tabs = (choices, current) =>
  h(
    "nav.tab-row",
    choices.map(([id, label, href]) =>
      h("a", { href, "aria-current": id === current ? "page" : null }, label),
    ),
  );

/** A button that shows a picture, with a small `mark` below it. */
export const pictureButton = (picture, label, onclick, { mark, ...props } = {}) =>
  h(
    "button.pictured",
    { type: "button", "aria-label": label, title: label, onclick, ...props },
    picture,
    mark != null && placeMark(mark),
  );

export const placeMark = (mark) => h("span.place-mark", { "data-mark": mark });

export const percent = (share) => share.toLocaleString(language, { style: "percent" });

export function dateText(seconds) {
  const date = new Date(seconds * 1000);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  // The browser's region knows the order of day and month, if it speaks the page's language.
  const locale =
    navigator.languages.find((tag) => /^(\w+)-[A-Z]{2}$/.exec(tag)?.[1] === language) ?? language;
  return date.toLocaleString(locale, {
    year,
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** A card with a slider for a setting. It stays where it was dragged until that is saved. */
export function Slider({ label, saved, text, save, help, ...range }) {
  const [dragged, setDragged] = useState();
  const value = dragged ?? saved;
  const oninput = (event) => setDragged(event.target.valueAsNumber);
  async function onchange({ target: { valueAsNumber: chosen } }) {
    await save(chosen);
    setDragged((now) => (now === chosen ? undefined : now));
  }
  const told = { "aria-label": label, "aria-valuetext": text(value) };
  return h(
    "section.card",
    h("div.row", h("h2.grow", label), h("b.reading", text(value))),
    h("input", { type: "range", min: 0, ...range, value, ...told, oninput, onchange }),
    help && h("p.lead-in", help),
  );
}

/** A form for a sheet. `save(element)` may throw `Refused`, whose reason then shows above the buttons. */
export const form = (save, content, buttons) => h(Form, { save, content, buttons });

function Form({ save, content, buttons }) {
  const [problem, setProblem] = useState();
  const saving = useRef(false);
  async function onsubmit(event) {
    event.preventDefault();
    if (saving.current) return;
    saving.current = true;
    try {
      await save(event.target);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      setProblem(error.message);
    } finally {
      saving.current = false;
    }
  }
  const refusal = h("div.refusal", { role: "alert" }, problem && note("bad", problem));
  return h("form.stack", { onsubmit }, content, refusal, h("div.row.even", buttons));
}

/** A sheet with one text box and `more` below it. It closes after `save(text, form)`, unless that gives false. */
export function askForText(title, label, props, more, save) {
  const ref = {};
  const box = field(label, { ref, maxlength: 100, autocomplete: "off", ...props });
  const saveAndClose = async (element) => (await save(ref.current.value.trim(), element)) !== false && close();
  const { close } = sheet(title, form(saveAndClose, [box, more], [button(t("Cancel"), () => close()), submit(t("Save"))]));
  ref.current.select();
}

export const submit = (label) => h("button.button.primary", { type: "submit" }, label);
