// Choosing one action of many, a question at a time.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sheet } from "../lib/sheet.js";
import { words } from "../lib/words.js";
import { pictureButton } from "../workshop/common/parts.js";

/** Resolves with one of the server's `choices`, each an `action` and its `say`, or with nothing. */
export async function chooseAction(choices, { own, game, state }, context) {
  const inWords = (choice) => [{ ask: t("What happened?"), label: words(choice.say, game.id) }];
  const options = choices.map((choice) => ({
    action: choice,
    steps: own.steps?.(choice, state, game)?.filter(Boolean) ?? inWords(choice),
  }));
  const chosen = options.length > 0 && (await choose(options));
  const action = chosen && (own.complete ? await own.complete(chosen.action, { ...context, game, state }) : chosen.action);
  return action && { ...chosen, action };
}

/** Resolves with a seat, or with nothing. */
export const chooseSeat = (ask, { game, state }) =>
  choose(state.players.map((label, seat) => ({ action: seat, steps: [{ ask, label, lead: game.avatar(seat) }] })));

/**
 * Each option has an `action`, and the `steps` that lead to it: `{ask, label, picture?, mark?, lead?}`.
 * Options whose steps so far have the same labels stay together. Resolves with the action, or with nothing.
 */
export async function choose(options, depth = 0) {
  const groups = new Map();
  for (const option of options) {
    // At the last step each stands alone, even if its owner gave two pieces one name.
    const key = option.steps[depth + 1] ? option.steps[depth].label : option;
    groups.set(key, [...(groups.get(key) ?? []), option]);
  }
  const group = await ask([...groups.values()], depth);
  if (!group) return null;
  return group[0].steps[depth + 1] ? choose(group, depth + 1) : group[0].action;
}

function ask(groups, depth) {
  const step = (group) => group[0].steps[depth];
  const inPictures = groups.filter((group) => step(group).picture);
  const inWords = groups.filter((group) => !step(group).picture);
  const options = (close) => {
    const pictured = (group) =>
      pictureButton(step(group).picture, step(group).label, () => close(group), { mark: step(group).mark });
    const worded = (group) =>
      h("button.button.worded", { type: "button", onclick: () => close(group) }, step(group).lead, h("span", step(group).label));
    return [inPictures.length > 0 && h("div.picture-grid.options", inPictures.map(pictured)), inWords.map(worded)];
  };
  return sheet(step(groups[0]).ask, options).closed;
}
