// The quest on the phone: the sun, the lucky crystals won, the board, and with no tray the goblin that shows.

import { h, image, range, sprite, t } from "/static/lib/ui.js";
import { glade } from "./glade.js";
import { gem } from "./look.js";
import { goblinButtons } from "./steps.js";
import { byTray, press } from "./tray.js";

export function questing(view, ui) {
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
