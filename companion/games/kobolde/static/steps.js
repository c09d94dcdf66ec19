// A step by phone: a goblin and a section, in either order. And the quarter turn.

import { h, range } from "/static/lib/dom.js";
import { colourName, t } from "/static/lib/i18n.js";
import { button, COLOURS, shape } from "/static/lib/widgets.js";
import { glade } from "./glade.js";
import { goblin } from "./look.js";
import { byTray, findButtons, press } from "./tray.js";

/** Nobody reads the pendulum sooner, so an earlier touch is a slow child’s second on its guess. */
const LOOK_MS = 800;

export const goblinButtons = (label, onpick, { chosen, marked, disabled } = {}) =>
  h(
    "div.goblins",
    { key: label, role: "group", "aria-label": label },
    COLOURS.map((colour) =>
      h(
        "button.goblin-button",
        {
          type: "button",
          class: [`hue-${colour}`, colour === marked && "marked"],
          "aria-label": colourName(colour),
          "aria-pressed": colour === chosen,
          disabled,
          onclick: () => onpick(colour),
        },
        goblin(colour),
        shape(colour),
      ),
    ),
  );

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
  await new Promise((resolve) => setTimeout(resolve, view.verdict_delay_ms));
  if (!(await ui.act(action))) ui.setTurn({ swinging: false, step: null });
}

export function stepping(view, ui) {
  if (view.prompt?.wants) return completing(view, ui);
  const { to, guess } = soFar(view, ui);
  const swinging = ui.turn.swinging || view.suspense;
  if (to && guess && !swinging && !view.known[to - 1]) return showing(to, guess, view, ui);
  const name = (guess) => (byTray(view) && !to ? press(guess) : chooseStep({ guess }, view, ui));
  const locked = swinging || Boolean(view.bot);
  return [
    glade(view, ui, {
      open: locked ? [] : view.next,
      chosen: to,
      swinging,
      onpick: (to) => chooseStep({ to }, view, ui),
    }),
    goblinButtons(t("Name a goblin"), name, {
      chosen: guess ?? view.bot?.action?.guess,
      marked: ui.marked?.guess,
      disabled: locked,
    }),
    view.finders && findButtons(view, ui),
  ];
}

/** The magic crystal has been set down, and the table lacks the call or could not read the pendulum. */
function completing(view, ui) {
  const label =
    view.prompt.wants === "guess"
      ? t("Which goblin was called?")
      : t("Which goblin does the magic crystal show?");
  return [
    glade(view, ui, { swinging: true }),
    h(
      "div.row",
      h("p.ask.grow", { role: "status" }, label),
      button(t("Back"), () => press("no")),
    ),
    goblinButtons(label, press),
  ];
}

/** Nothing has read this section's goblin, so the players say which one the pendulum shows. */
function showing(to, guess, view, ui) {
  const cancel = () => ui.setTurn({ step: null });
  const label = t("Which goblin does the magic crystal show?");
  return [
    glade(view, ui, { chosen: to, swinging: true }),
    h(
      "div.row",
      h("p.ask.grow", { role: "status" }, label),
      !view.prompt?.section && button(t("Back"), cancel),
    ),
    goblinButtons(label, (shown) => ui.act({ type: "step", to, guess, shown }), {
      disabled: ui.turn.looking,
    }),
  ];
}

export function turning(view, ui) {
  const section = ui.turn.section ?? view.prompt?.section;
  const onpick = (number) => ui.setTurn({ section: number });
  const turn = (clockwise, icon, label) =>
    button(label, () => ui.act({ type: "turn", section, clockwise }), {
      icon,
      class: "primary",
      disabled: !section,
    });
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
