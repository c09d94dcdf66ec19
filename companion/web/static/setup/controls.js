// The controls of a set-up, for the games to use too.

import { group, h, setting, stepper, toggle } from "../lib/ui.js";

const MOST_SUGGESTED = 6;

/** A switch for one of the draft's options. */
export const optionToggle = (draft, name, label, help) =>
  toggle(label, draft.options[name], (on) => draft.set(name, on), help);

/** The same for a count from 1 to `most`. */
export const optionStepper = (draft, name, most, label, help) =>
  setting(label, stepper(label, draft.options[name], 1, most, (count) => draft.set(name, count)), help);

/** A button for each of the first few `texts`, with `propsOf(text)`. */
export function suggestions(label, texts, propsOf) {
  const offer = (text) => h("button.button", { key: text, ...propsOf(text) }, h("span.clip", text));
  return texts.length > 0 && group("div.regulars", label, texts.slice(0, MOST_SUGGESTED).map(offer));
}

/** What a text box with this `list` completes. */
export const completions = (id, texts) => h("datalist", { id }, texts.map((value) => h("option", { value })));
