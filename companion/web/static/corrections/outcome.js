// What comes of a correction: the question that it raises, or what changes and what is left out.

import { icon } from "../lib/assets.js";
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { button, note } from "../lib/widgets.js";
import { words } from "../lib/words.js";
import { chooseAction } from "./chooser.js";
import { logEntry } from "./entries.js";

/** Something that only the players know. `answer(question, choice)` hears what they say. */
export function asking(question, found, answer) {
  const { ask, choices } = question;
  const { own, game, state } = found;
  const row = (choice) =>
    h("button.menu-row", { type: "button", onclick: () => answer(question, choice) }, logEntry(choice, found));
  return h(
    "div.stack",
    { key: `question ${question.at}` },
    h("div", { role: "status" }, h("h3", own.inHindsight?.(ask, game) ?? words(ask, game.id))),
    choices.length > 2 && choices.some((choice) => own.steps?.(choice, state, game))
      ? choosing(t("Enter it"), question, found, answer, "primary")
      : h("div.card.menu.log", choices.map(row)),
  );
}

const choosing = (label, question, found, answer, look) =>
  button(
    label,
    async () => {
      const choice = await chooseAction(question.choices, found, { at: question.at });
      if (choice) answer(question, choice);
    },
    { class: look, icon: "edit" },
  );

export function outcome({ changes, assumed, dropped, questions: [gap], state }, found, answer) {
  const told = (message) => words(message, found.game.id);
  const lost = (message) => h("li.worded", told(message));
  const number = dropped.reduce((sum, { params }) => sum + (params.count ?? 1), 0);
  const count = tn("{n} later move no longer fits.", "{n} later moves no longer fit.", number);
  return [
    assumed.map((message) => note("warn", told(message))),
    dropped.length > 0 && [note("warn", count), h("ul.dropped.bare", dropped.map(lost))],
    gap && choosing(t("Enter what happened instead"), gap, found, answer),
    !dropped.length && !assumed.length && note("good", t("Everything played since is kept.")),
    changes.length > 0 && h("ul.changes", changes.map((change) => h("li.worded", told(change)))),
    state.question &&
      h(
        "p.row.soft",
        icon("play"),
        h("span.grow.worded", t("Then: {question}", { question: told(state.question) })),
      ),
  ];
}
