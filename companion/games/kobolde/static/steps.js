// A step by phone or on the tray: a goblin, a section, and what the pendulum shows. And the quarter turn.

import { changeGame, pause, subscribe } from "/static/lib/api.js";
import { button, COLOURS, group, h, range, seatClass, sheet, t } from "/static/lib/ui.js";
import { glade } from "./glade.js";
import { gem, goblinButton } from "./look.js";
import { isPractice } from "./plan.js";

/** Nobody reads the pendulum sooner, so an earlier touch is a slow child’s second on its guess. */
const LOOK_MS = 800;

export function goblinButtons(label, onpick, { chosen, marked, disabled } = {}) {
  const props = (colour) => ({ marked: colour === marked, "aria-pressed": colour === chosen, disabled });
  const buttons = COLOURS.map((colour) => goblinButton(colour, onpick, props(colour), "button.goblin-button"));
  return group("div.goblins", label, { key: label }, buttons);
}

/** What has been chosen so far, on this phone or at the table. */
const soFar = (view, { turn }) => ({
  to: turn.step?.to ?? view.prompt?.section,
  guess: turn.step?.guess ?? view.prompt?.colour,
});

export function chooseStep(part, view, ui) {
  if (ui.turn.swinging) return;
  const { to, guess } = { ...soFar(view, ui), ...part };
  ui.setTurn({ step: { to, guess } });
  if (to && guess && view.known[to - 1]) sendAfterPendulum({ type: "step", to, guess }, view, ui);
  else if (to && guess) waitForLook(view, ui);
}

function waitForLook(view, { setTurn }) {
  setTurn({ looking: true });
  setTimeout(setTurn, Math.min(LOOK_MS, view.verdict_delay_ms), { looking: false });
}

/** The real pendulum speaks first. */
async function sendAfterPendulum(action, view, ui) {
  ui.setTurn({ swinging: true });
  await pause(view.verdict_delay_ms);
  if (!(await ui.act(action))) ui.setTurn({ swinging: false, step: null });
}

export function stepping(view, ui) {
  if (view.prompt?.wants) return completing(view, ui);
  const { to, guess } = soFar(view, ui);
  const swinging = ui.turn.swinging || view.suspense;
  if (to && guess && !swinging && !view.known[to - 1]) return showing(to, guess, view, ui);
  const name = (guess) => (byTray(view) && !to ? press(guess) : chooseStep({ guess }, view, ui));
  const onpick = (to) => chooseStep({ to }, view, ui);
  const disabled = swinging || Boolean(view.bot);
  const named = { chosen: guess ?? view.bot?.action?.guess, marked: ui.marked?.guess };
  return [
    glade(view, ui, { open: disabled ? [] : view.next, chosen: to, swinging, onpick }),
    goblinButtons(t("Name a goblin"), name, { ...named, disabled }),
    view.finders && findButtons(view, ui),
  ];
}

/** A question that a goblin answers, perhaps with a way `back`. */
const whichGoblin = (label, back, onpick, disabled) => [
  h("div.row", h("p.ask.grow", { role: "status" }, label), back && button(t("Back"), back)),
  goblinButtons(label, onpick, { disabled }),
];

/** The magic crystal has been set down, and the table lacks the call or could not read the pendulum. */
function completing(view, ui) {
  const label =
    view.prompt.wants === "guess" ? t("Which goblin was called?") : t("Which goblin does the magic crystal show?");
  return [glade(view, ui, { swinging: true }), whichGoblin(label, () => press("no"), press)];
}

/** Nothing has read this section's goblin, so the players say which one the pendulum shows. */
function showing(to, guess, view, ui) {
  const back = !view.prompt?.section && (() => ui.setTurn({ step: null }));
  const step = (shown) => ui.act({ type: "step", to, guess, shown });
  const question = whichGoblin(t("Which goblin does the magic crystal show?"), back, step, ui.turn.looking);
  return [glade(view, ui, { chosen: to, swinging: true }), question];
}

export function turning(view, ui) {
  const section = ui.turn.section ?? view.prompt?.section;
  const onpick = (number) => ui.setTurn({ section: number });
  const turn = (clockwise, icon, label) =>
    button(label, () => ui.act({ type: "turn", section, clockwise }), { icon, class: "primary", disabled: !section });
  if (view.bot) return glade(view, ui);
  return [
    glade(view, ui, { open: range(16, 1).filter((number) => number !== view.at), chosen: section, onpick }),
    h(
      "div.turns",
      turn(false, "anticlockwise", t("Anticlockwise")),
      turn(true, "clockwise", t("Clockwise")),
      button(t("No, thanks"), () => ui.act({ type: "pass" }), { icon: "close" }),
    ),
  ];
}

/** Whether the table follows the magic crystal, so that a colour is all that it needs to hear. */
export const byTray = (view) => Boolean(view.tray?.works && view.tray.calibrated && !view.options.on_screen);

export const press = (button) => changeGame("/api/gestures", { press: button });

/** The actor's button is always there, so that the board keeps its size. It waits for a called step’s verdict. */
function findButtons(view, { game, act }) {
  const seats = [...new Set([...view.finders, view.to_act])].filter((seat) => !view.sought[seat]);
  function finder(seat) {
    const disabled = !view.finders.includes(seat) || (seat === view.to_act && Boolean(view.prompt?.colour));
    const props = { key: seat, class: seatClass(seat), disabled, onclick: () => act({ type: "find", seat }) };
    const label = h("span.clip", t("{player} found one", { player: view.players[seat] }));
    return h("button.found-one", props, game.avatar(seat), label, gem(null, game));
  }
  return seats.length > 0 && h("div.found-row", seats.map(finder));
}

export const hasPendulum = (view) => !view.options.on_screen && !isPractice(view);

/** A sheet whose `closed` is the colour. */
export function askGoblin(title) {
  const asked = sheet(title, goblinButtons(title, (colour) => asked.close(colour)));
  return asked;
}

/** The real pendulum is always right. This stands beside the verdict, until the next step is under way. */
export function objection(view, ui) {
  const onItsWay = view.suspense || view.prompt?.section || view.prompt?.wants || ui.turn.swinging;
  if (!ui.act || !view.shown || onItsWay || !hasPendulum(view)) return null;
  return h("button.objection", { onclick: () => overrule(view) }, t("It shows another colour"));
}

async function overrule(view) {
  const { close, closed } = askGoblin(t("Which goblin does the magic crystal show?"));
  const end = subscribe(({ id, at, suspense }) => (id !== view.id || at !== view.at || suspense) && close());
  const hold = await closed.finally(end);
  if (hold) changeGame("/api/gestures", { hold });
}
