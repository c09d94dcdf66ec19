// The set-up of the score pad: what is played, and how it ends.

import { get } from "/static/lib/api.js";
import { dayField } from "/static/lib/days.js";
import { h } from "/static/lib/dom.js";
import { ignoreRefusal, useLoad } from "/static/lib/hooks.js";
import { t, tn } from "/static/lib/i18n.js";
import { goal } from "./look.js";
import { fit, RULES, rules as controls } from "./rules.js";

export { fit };
export const NOT_BY_SEAT = ["categories"];

export function rules(draft) {
  const oninput = ({ target }) => Object.assign(draft, { day: target.value }).changed();
  return controls(draft, dayField({ value: draft.day ?? "", oninput }));
}

const LONGEST_TITLE = 100;
const MOST_OFFERED = 6;

/** The titles that were played before, the latest first. The form works without them. */
function useTitles({ id }) {
  const found = useLoad(() => get(`/api/titles?game=${id}`).catch(ignoreRefusal), [id]);
  return found?.titles.filter(({ titled }) => titled) ?? [];
}

const plain = (title) => title.trim().toLowerCase();

export const subject = (draft, game) => h(Subject, { draft, game });

function Subject({ draft, game }) {
  const titles = useTitles(game);
  const known = (typed) => titles.find(({ title }) => plain(title) === plain(typed));
  const chosen = known(draft.options.title);
  const { rounds, categories } = draft.options;
  const length = categories?.join(", ") ?? (rounds && tn("{n} round", "{n} rounds", rounds));
  const ruleOf = (each, rule) => each?.options[rule] ?? draft.defaults[rule];
  /** A title's rules come with it, and go with it unless the players have changed them. */
  function name(title) {
    const isAsPlayed = (rule) => String(draft.chosen[rule] ?? draft.defaults[rule]) === String(ruleOf(chosen, rule));
    const untouched = chosen && RULES.every(isAsPlayed);
    draft.set("title", title);
    if (known(title) || untouched) for (const rule of RULES) draft.set(rule, ruleOf(known(title), rule));
  }
  const offer = (each) =>
    h(
      "button.button",
      {
        type: "button",
        key: each.title,
        class: each === chosen && "primary",
        "aria-pressed": each === chosen,
        onclick: () => name(each.title),
      },
      h("span.clip", each.title),
    );
  return [
    h("h2", t("Which game?")),
    h("input", {
      type: "text",
      value: draft.options.title,
      maxlength: LONGEST_TITLE,
      autocomplete: "off",
      list: "known-titles",
      placeholder: t("Its title, for the history"),
      "aria-label": t("Which game?"),
      oninput: (event) => name(event.target.value),
    }),
    titles.length > 0 &&
      h(
        "div.regulars",
        { role: "group", "aria-label": t("Played before") },
        titles.slice(0, MOST_OFFERED).map(offer),
      ),
    // The card with the rules is out of sight.
    h("small.soft", [...goal(draft.options), ...(length ? [length] : [])].join(" · ")),
    h(
      "datalist",
      { id: "known-titles" },
      titles.map(({ title }) => h("option", { value: title })),
    ),
  ];
}
