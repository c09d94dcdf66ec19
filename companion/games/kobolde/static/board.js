// The page of Schatz der Kobolde. A child who cannot read plays it by its pictures.

import { changeGame, send } from "/static/lib/api.js";
import { button, control, h, image, pick, range, seatClass, sprite, t } from "/static/lib/ui.js";
import { glade } from "./glade.js";
import { gem, goblin } from "./look.js";
import { byTray, chooseStep, goblinButtons, hasPendulum, objection, press, stepping, turning } from "./steps.js";

const NUMBERS = range(16, 1);

export { objection };

/** A hint remembers the goblins for you, so it is there only if the players chose memory help. */
export const canHint = (view) => view.options.hints !== "none" && ["step", "turn"].includes(view.asks);

export const perform = (action, view, ui) =>
  action.type === "step" ? chooseStep({ to: action.to, guess: action.guess }, view, ui) : ui.act(action);

/** The banner shows the symbol or the goblin that is sought. */
export const medal = (view, seat, { game }) =>
  view.wanted ? goblin(view.wanted) : view.tokens?.[seat] && game.picture(`token/${view.tokens[seat]}`);

/** With a head start, fewer lucky crystals are as good. */
export const lead = (view, seat) => view.scores[seat] - view.needs[seat];

/** In a quest only the common hoard counts, and the board needs the room. */
export const showsScores = (view) => view.goal && !view.over;

export function holdings(view, seat, { game }) {
  const [token, section] = [view.tokens?.[seat], view.sought?.[seat]];
  const sought = token && t("seeks {crystal}", { crystal: game.name(`crystal/${token}`) });
  return [
    !view.goal && hoard(view, seat, game, false),
    section && image("span.sought.by-number", t("seeks section {section}", { section }), section),
    token && image("span.sought", sought, game.picture(`token/${token}`)),
  ];
}

/** Where they are small, the lucky crystals are drawn without their symbols. */
function hoard(view, seat, game, symbols = true) {
  const [found, needed] = [view.scores[seat], view.needs[seat]];
  const socket = (index) => (index < found ? gem(symbols && view.found[seat][index], game) : h("i.socket"));
  return image("span.hoard", t("{found} of {needed}", { found, needed }), range(needed).map(socket));
}

export function board(view, ui) {
  if (view.goal) return questing(view, ui);
  if (!view.next) return finders(view, ui);
  if (!ui.act || view.over) return glade(view, ui);
  if (view.asks === "seek") return seeking(view, ui);
  return { lay: laying, draw: drawing, step: stepping, turn: turning }[view.asks](view, ui);
}

/** Quick mode: a big button for each player. */
function finders(view, ui) {
  if (view.over) return podium(view, ui);
  function finder(player, seat) {
    const find = () => ui.act({ type: "find", seat }, { anyTurn: true });
    const props = { class: [seatClass(seat), view.prompt?.seat === seat && "chosen"], disabled: !ui.act };
    const content = [ui.game.avatar(seat), h("b.clip", player), hoard(view, seat, ui.game)];
    return control("button.finder", t("{player} found one", { player }), find, props, content);
  }
  return h("div.finders", { "data-count": view.players.length }, view.players.map(finder));
}

function podium(view, { game }) {
  const [seat] = view.winners;
  const goblins = h("div.row", view.options.corners.map(goblin));
  return h("div.podium", sprite("crown"), game.avatar(seat), hoard(view, seat, game), goblins);
}

/** The sun, the lucky crystals won, the board, and with no tray the goblin that shows. */
function questing(view, ui) {
  const to = view.prompt?.section ?? ui.turn.to;
  const plays = ui.act && !view.over;
  const label = t("Which goblin does the magic crystal show?");
  const name = (shown) => (view.prompt ? press(shown) : ui.act({ type: "visit", to, shown }));
  const onpick = (section) => ui.setTurn({ to: section });
  return [
    sky(view, ui.game),
    glade(view, ui, { open: plays && !view.prompt ? view.next : [], chosen: to, swinging: Boolean(to), onpick }),
    plays && (to || !byTray(view)) && [
      h("p.ask", { role: "status" }, to ? label : t("Where is the magic crystal now?")),
      goblinButtons(label, name, { disabled: !to }),
    ],
  ];
}

function sky({ sun, night, taken: { length: found }, goal }, game) {
  const label = t("Lucky crystals: {found} of {goal}. Steps of the sun until night: {sun}.", { found, goal, sun });
  const hoard = h("span.hoard", range(goal).map((index) => (index < found ? gem(null, game) : h("i.socket"))));
  const course = h("span.course", sprite(sun ? "kob-sun" : "kob-moon"));
  return image("div.sky", label, { style: { "--day": sun / night } }, course, hoard);
}

function picker(kind, used, game, onpick) {
  function symbol(number) {
    const [label, props] = [game.name(`crystal/${number}`), { disabled: used.includes(number) }];
    return control("button", label, () => onpick(number), props, game.picture(`${kind}/${number}`));
  }
  return h("div.symbols", NUMBERS.map(symbol));
}

function laying(view, ui) {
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

function drawing(view, ui) {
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
function seeking(view, ui) {
  async function draw() {
    const { choices } = (await send("GET", `/api/log/${view.played + 1}/choices`)) ?? {};
    if (choices) ui.act(pick(choices).action);
  }
  return [glade(view, ui), button(t("Draw a section"), draw, { class: "primary", icon: "shuffle" })];
}
