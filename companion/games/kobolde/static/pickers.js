// Choosing a symbol: the lucky crystal beside a section, or the token that was drawn.

import { changeGame, send } from "/static/lib/api.js";
import { sprite } from "/static/lib/assets.js";
import { pick } from "/static/lib/chance.js";
import { h, range } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { button } from "/static/lib/widgets.js";
import { glade } from "./glade.js";
import { isPractice } from "./practice.js";
import { goblinButtons } from "./steps.js";

const NUMBERS = range(16, 1);

const picker = (kind, used, game, onpick) =>
  h(
    "div.symbols",
    NUMBERS.map((number) =>
      h(
        "button",
        {
          type: "button",
          "aria-label": game.name(`crystal/${number}`),
          disabled: used.includes(number),
          onclick: () => onpick(number),
        },
        game.picture(`${kind}/${number}`),
      ),
    ),
  );

export function laying(view, ui) {
  // A section that rests on the pad has been read. A gesture keeps that reading, which no phone may know.
  const onpick = (crystal) =>
    view.prompt
      ? changeGame("/api/gestures", { tap: `${view.game}/crystal/${crystal}` })
      : ui.act({ type: "lay", crystal });
  const name = (press) => changeGame("/api/gestures", { press });
  const laid = [...view.crystals, ...ui.unsent.map(({ crystal }) => crystal)];
  return [
    view.prompt?.unclear ? goblinButtons(t("Name a goblin"), name) : glade(view, ui),
    h(
      "p.ask",
      t("Which lucky crystal lies beside section {number}?", {
        number: Math.min(laid.length + 1, NUMBERS.length),
      }),
    ),
    picker("crystal", laid, ui.game, onpick),
  ];
}

export function drawing(view, ui) {
  if (view.bot) return glade(view, ui);
  const drawn = [...view.tokens, ...view.found.flat()];
  const draw = (token) => ui.act({ type: "draw", token });
  if (!view.options.on_screen && !isPractice(view))
    return [
      glade(view, ui),
      h("p.ask.spare", t("Which symbol is on the token?")),
      picker("token", drawn, ui.game, draw),
    ];
  const blind = () => draw(pick(NUMBERS.filter((number) => !drawn.includes(number))));
  return [
    glade(view, ui),
    h(
      "button.button.primary.pile",
      { type: "button", onclick: blind },
      h("span.face-down", sprite("kob-token"), sprite("kob-token"), sprite("kob-token")),
      t("Draw a token"),
    ),
  ];
}

/** The table draws a bot's sections as it starts a game, so only an imported or corrected one lacks any. */
export function seeking(view, ui) {
  async function draw() {
    const { choices } = (await send("GET", `/api/log/${view.played + 1}/choices`)) ?? {};
    if (choices) ui.act(pick(choices).action);
  }
  return [glade(view, ui), button(t("Draw a section"), draw, { class: "primary", icon: "shuffle" })];
}
