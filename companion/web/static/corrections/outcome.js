// What comes of a correction: the question that it raises, or what changes and what is left out.

import { words } from "../lib/api.js";
import { button, h, icon, note, sum, t, tn } from "../lib/ui.js";
import { chooseAction } from "./chooser.js";
import { logEntry } from "./entries.js";

/** Something that only the players know. `answer(question, choice)` hears what they say. */
export function asking(question, found, answer) {
  const { ask, choices } = question;
  const { own, game, state } = found;
  const row = (choice) => h("button.menu-row", { onclick: () => answer(question, choice) }, logEntry(choice, found));
  return h(
    "div.stack",
    { key: `question ${question.at}` },
    h("div", { role: "status" }, h("h3", own.inHindsight?.(ask, game) ?? words(ask, game.id))),
    choices.length > 2 && choices.some((choice) => own.steps?.(choice, state, game))
      ? choosing(t("Enter it"), question, found, answer, "primary")
      : h("div.card.menu.log", choices.map(row)),
  );
}

function choosing(label, question, found, answer, look) {
  const chosen = (choice) => choice && answer(question, choice);
  const begin = () => chooseAction(question.choices, found, { at: question.at }).then(chosen);
  return button(label, begin, { class: look, icon: "edit" });
}

export function outcome({ changes, assumed, dropped, questions: [gap], state }, found, answer) {
  const told = (message) => words(message, found.game.id);
  const item = (message) => h("li.worded", told(message));
  const number = sum(dropped.map(({ params }) => params.count ?? 1));
  const count = tn("{n} later move no longer fits.", "{n} later moves no longer fit.", number);
  const next = state.question && t("Then: {question}", { question: told(state.question) });
  return [
    assumed.map((message) => note("warn", told(message))),
    dropped.length > 0 && [note("warn", count), h("ul.dropped.bare", dropped.map(item))],
    gap && choosing(t("Enter what happened instead"), gap, found, answer),
    !dropped.length && !assumed.length && note("good", t("Everything played since is kept.")),
    changes.length > 0 && h("ul.changes", changes.map(item)),
    next && h("p.row.soft", icon("play"), h("span.grow.worded", next)),
  ];
}
