// Choosing a symbol: the lucky crystal beside a section, or the token that was drawn.

import { changeGame, send } from "/static/lib/api.js";
import { button, control, h, pick, range, sprite, t } from "/static/lib/ui.js";
import { glade } from "./glade.js";
import { hasPendulum } from "./pendulum.js";
import { goblinButtons } from "./steps.js";
import { press } from "./tray.js";

const NUMBERS = range(16, 1);

function picker(kind, used, game, onpick) {
  function symbol(number) {
    const [label, props] = [game.name(`crystal/${number}`), { disabled: used.includes(number) }];
    return control("button", label, () => onpick(number), props, game.picture(`${kind}/${number}`));
  }
  return h("div.symbols", NUMBERS.map(symbol));
}

export function laying(view, ui) {
  // A section that rests on the pad has been read. A gesture keeps that reading, which no phone may know.
  const tap = (crystal) => changeGame("/api/gestures", { tap: `${view.game}/crystal/${crystal}` });
  const lay = (crystal) => ui.act({ type: "lay", crystal });
  const laid = [...view.crystals, ...ui.unsent.map(({ crystal }) => crystal)];
  const number = Math.min(laid.length + 1, NUMBERS.length);
  return [
    view.prompt?.unclear ? goblinButtons(t("Name a goblin"), press) : glade(view, ui),
    h("p.ask", t("Which lucky crystal lies beside section {number}?", { number })),
    picker("crystal", laid, ui.game, view.prompt ? tap : lay),
  ];
}

export function drawing(view, ui) {
  if (view.bot) return glade(view, ui);
  const drawn = [...view.tokens, ...view.found.flat()];
  const draw = (token) => ui.act({ type: "draw", token });
  if (hasPendulum(view))
    return [
      glade(view, ui),
      h("p.ask.spare", t("Which symbol is on the token?")),
      picker("token", drawn, ui.game, draw),
    ];
  const blind = () => draw(pick(NUMBERS.filter((number) => !drawn.includes(number))));
  const pile = h("span.face-down", range(3).map(() => sprite("kob-token")));
  return [glade(view, ui), h("button.button.primary.pile", { onclick: blind }, pile, t("Draw a token"))];
}

/** The table draws a bot's sections as it starts a game, so only an imported or corrected one lacks any. */
export function seeking(view, ui) {
  async function draw() {
    const { choices } = (await send("GET", `/api/log/${view.played + 1}/choices`)) ?? {};
    if (choices) ui.act(pick(choices).action);
  }
  return [glade(view, ui), button(t("Draw a section"), draw, { class: "primary", icon: "shuffle" })];
}
