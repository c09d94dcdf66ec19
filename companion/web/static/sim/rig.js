// The reader with its light, and the six buttons.

import { icon } from "../lib/assets.js";
import { h } from "../lib/dom.js";
import { loadedGame } from "../lib/games.js";
import { colourName, t } from "../lib/i18n.js";
import { COLOURS, shape } from "../lib/widgets.js";

export function rig(sim, tapped, press) {
  const push = (name, label, picture) => {
    const held = sim.held.includes(name);
    const onclick = ({ shiftKey }) => press({ button: name, how: held ? "up" : shiftKey ? "down" : "click" });
    const hue = COLOURS.includes(name) ? name : "white";
    return h(
      "button.arcade",
      {
        type: "button",
        class: `hue-${hue}`,
        "aria-label": label,
        title: label,
        "aria-pressed": held,
        onclick,
      },
      picture,
    );
  };
  return h(
    "section.rig",
    { "aria-label": t("The reader and the buttons") },
    h("div.reader", icon("tag"), tapped && lastTapped(tapped), h("i.led", { class: sim.led && "lit" })),
    h(
      "div.pushes",
      COLOURS.map((colour) => push(colour, colourName(colour), shape(colour))),
      push("undo", t("Undo"), icon("undo")),
      push("no", t("No"), icon("close")),
    ),
    h("small", t("Shift-click holds a button down, until the next click.")),
  );
}

function lastTapped({ uid, piece }) {
  const [game, ...name] = piece.split("/");
  return h("span.on-reader", { key: uid }, loadedGame(game).picture(name.join("/")));
}
