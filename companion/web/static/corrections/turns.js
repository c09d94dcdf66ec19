// The actions since the laying, newest first: one that nobody entered, or one that was entered wrongly.

import { send } from "../lib/api.js";
import { icon } from "../lib/assets.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sheet } from "../lib/sheet.js";
import { button, empty, menuRow } from "../lib/widgets.js";
import { words } from "../lib/words.js";
import { choose } from "./chooser.js";
import { deed, propose } from "./proposal.js";

const AT_FIRST = 12;

export function turns(found, redraw) {
  const { notes, turns: all } = found;
  if (!all.length) return empty("edit", t("Nobody has had a turn yet."));
  const shown = notes.all ? all : all.slice(-AT_FIRST);
  const row = (entry) =>
    h(
      "li",
      { key: entry.number },
      h(
        "button.menu-row",
        { type: "button", onclick: () => offer(entry, found) },
        deed(entry, found),
        icon("next"),
      ),
    );
  return [
    h(
      "p.lead-in",
      t("Newest on top. Touch the earliest turn that is wrong, or that went to the wrong player."),
    ),
    h("ol.card.deeds.bare", shown.map(row).reverse()),
    shown.length < all.length &&
      button(t("Show earlier turns"), () => redraw((notes.all = true)), { icon: "down" }),
  ];
}

function offer(entry, found) {
  const row = (name, label, type, help) => menuRow(name, label, () => fix(type, entry, found, close()), help);
  const { close } = sheet(
    t("What is wrong here?"),
    deed(entry, found),
    h(
      "div.card.menu",
      row("plus", t("A turn is missing before it"), "insert", t("Nobody tapped it. Enter it now.")),
      row("edit", t("Something else happened"), "replace"),
      row("trash", t("It did not happen"), "remove"),
    ),
  );
}

async function fix(type, entry, found) {
  const at = entry.number;
  if (type === "remove") return propose({ type, at }, found, { removed: deed(entry, found) });
  const chosen = await whatHappened(at, found);
  if (chosen)
    propose({ type, at, action: chosen.action }, found, {
      removed: type === "replace" && deed(entry, found),
      added: deed(chosen, found),
    });
}

/** Resolves with one of the choices that there were in the place of action `at`, or with nothing. */
async function whatHappened(at, { own, game, state }) {
  const { choices = [] } = (await send("GET", `/api/log/${at}/choices`)) ?? {};
  const inWords = (choice) => [{ ask: t("What happened?"), label: words(choice.say, game.id) }];
  const action =
    choices.length &&
    (await choose(
      choices.map((choice) => ({ ...choice, steps: own.steps?.(choice, state, game) ?? inWords(choice) })),
    ));
  return choices.find((choice) => choice.action === action);
}
