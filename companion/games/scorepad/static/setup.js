// The set-up of the score pad: what is played, and how it ends.

import { get, ignoreRefusal } from "/static/lib/api.js";
import { dayField, h, NAME_BOX, t, tn, useLoad } from "/static/lib/ui.js";
import { completions, suggestions } from "/static/setup/controls.js";
import { goal } from "./look.js";
import { fit, RULES, rules as controls } from "./rules.js";

export { fit };
export const NOT_BY_SEAT = ["categories"];

export function rules(draft) {
  const oninput = ({ target }) => Object.assign(draft, { day: target.value }).changed();
  return controls(draft, dayField({ value: draft.day ?? "", oninput }));
}

const plain = (title) => title.trim().toLowerCase();

export function subject(draft, game) {
  // The titles that were played before, the latest first. The form works without them.
  const found = useLoad(() => get(`/api/titles?game=${game.id}`).catch(ignoreRefusal));
  const played = found?.titles.filter(({ titled }) => titled) ?? [];
  const titles = played.map(({ title }) => title);
  const known = (typed) => played.find(({ title }) => plain(title) === plain(typed));
  const { title: value, rounds, categories } = draft.options;
  const chosen = known(value);
  const length = categories?.join(", ") ?? (rounds && tn("{n} round", "{n} rounds", rounds));
  const ruleOf = (each, rule) => each?.options[rule] ?? draft.defaults[rule];
  /** A title's rules come with it, and go with it unless the players have changed them. */
  function name(title) {
    const isAsPlayed = (rule) => String(draft.chosen[rule] ?? draft.defaults[rule]) === String(ruleOf(chosen, rule));
    const untouched = chosen && RULES.every(isAsPlayed);
    draft.set("title", title);
    if (known(title) || untouched) for (const rule of RULES) draft.set(rule, ruleOf(known(title), rule));
  }
  function offer(title) {
    const isChosen = title === chosen?.title;
    return { class: isChosen && "primary", "aria-pressed": isChosen, onclick: () => name(title) };
  }
  const told = { placeholder: t("Its title, for the history"), "aria-label": t("Which game?") };
  return [
    h("h2", t("Which game?")),
    h("input", { ...NAME_BOX, ...told, value, list: "known-titles", oninput: ({ target }) => name(target.value) }),
    suggestions(t("Played before"), titles, offer),
    // The card with the rules is out of sight.
    h("small.soft", [...goal(draft.options), ...(length ? [length] : [])].join(" · ")),
    completions("known-titles", titles),
  ];
}
