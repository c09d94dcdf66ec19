// Choosing one action of many, a question at a time.

import { words } from "../lib/api.js";
import { askSeat, h, pictureButton, sheet, t } from "../lib/ui.js";

/** Resolves with one of the server's `choices`, each an `action` and its `say`, or with nothing. */
export async function chooseAction(choices, { own, game, state }, context) {
  const inWords = (choice) => [{ ask: t("What happened?"), label: words(choice.say, game.id) }];
  const stepsTo = (choice) => own.steps?.(choice, state, game)?.filter(Boolean) ?? inWords(choice);
  const chosen = choices.length > 0 && (await choose(choices, stepsTo));
  const action = chosen && (own.complete ? await own.complete(chosen.action, { ...context, game, state }) : chosen.action);
  return action && { ...chosen, action };
}

/** The amendment that gives an action to another seat. */
export function anotherPlayer({ game, state }) {
  const fields = (seat) => seat !== undefined && { seat };
  return ["person", t("It was another player"), () => askSeat(t("Who was it?"), state.players, game).then(fields)];
}

/**
 * Resolves with one of the `options`, or with nothing. `stepsTo(option)` gives the questions that lead to it, each
 * `{ask, label, picture?, mark?, lead?}`. Options whose steps so far have the same labels stay together.
 */
export async function choose(options, stepsTo, depth = 0) {
  const branches = new Map();
  for (const option of options) {
    const [step, next] = stepsTo(option).slice(depth);
    // At the last step each stands alone, even if its owner gave two pieces one name.
    const key = next ? step.label : option;
    branches.set(key, { ...step, next, options: [...(branches.get(key)?.options ?? []), option] });
  }
  const branch = await ask([...branches.values()]);
  return branch?.next ? choose(branch.options, stepsTo, depth + 1) : branch?.options[0];
}

function ask(branches) {
  const pictured = (branch) => pictureButton(branch.picture, branch.label, () => close(branch), { mark: branch.mark });
  const worded = (branch) =>
    h("button.button.worded", { onclick: () => close(branch) }, branch.lead, h("span", branch.label));
  const pictures = branches.filter(({ picture }) => picture).map(pictured);
  const texts = branches.filter(({ picture }) => !picture).map(worded);
  const grid = pictures.length > 0 && h("div.picture-grid.options", pictures);
  const { close, closed } = sheet(branches[0].ask, grid, texts);
  return closed;
}
