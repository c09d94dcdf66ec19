// The real pendulum is always right: saying that it shows another goblin than the table thought.

import { changeGame, watch } from "/static/lib/api.js";
import { h, sheet, t } from "/static/lib/ui.js";
import { isPractice } from "./practice.js";
import { goblinButtons } from "./steps.js";

export const hasPendulum = (view) => !view.options.on_screen && !isPractice(view);

/** A sheet whose `closed` is the colour. */
export function askGoblin(title) {
  const asked = sheet(title, goblinButtons(title, (colour) => asked.close(colour)));
  return asked;
}

/** It stands beside the verdict, until the next step is under way. */
export function objection(view, ui) {
  const onItsWay = view.suspense || view.prompt?.section || view.prompt?.wants || ui.turn.swinging;
  if (!ui.act || !view.shown || onItsWay || !hasPendulum(view)) return null;
  return h("button.objection", { type: "button", onclick: () => overrule(view) }, t("It shows another colour"));
}

async function overrule(view) {
  const { close, closed } = askGoblin(t("Which goblin does the magic crystal show?"));
  const open = new AbortController();
  watch(({ id, at, suspense }) => (id !== view.id || at !== view.at || suspense) && close(), open.signal);
  const hold = await closed;
  open.abort();
  if (hold) changeGame("/api/gestures", { hold });
}
