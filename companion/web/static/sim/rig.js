// The reader with its light, and the six buttons.

import { loadedGame } from "../lib/api.js";
import { button, buttonFace, buttonName, BUTTONS, COLOURS, control, h, icon, t, useRef } from "../lib/ui.js";
import { lying } from "./pieces.js";

const LONG_MS = 300;

/** A button follows a long press of the mouse. A right click or a shift-click leaves it down. */
function handlers(held, press, pointer) {
  const release = () => {
    clearTimeout(pointer.timer);
    if (pointer.isLong) press("up");
    pointer.isDown = false;
  };
  return {
    onpointerdown({ button: notLeft, shiftKey, currentTarget, pointerId }) {
      Object.assign(pointer, { isDown: !(notLeft || shiftKey || held), isLong: false });
      if (!pointer.isDown) return;
      currentTarget.setPointerCapture(pointerId);
      pointer.timer = setTimeout(() => {
        pointer.isLong = true;
        press("down");
      }, LONG_MS);
    },
    onlostpointercapture: release,
    onclick({ shiftKey, detail: byPointer }) {
      if (!(byPointer && pointer.isLong)) press(held ? "up" : shiftKey ? "down" : "click");
    },
    oncontextmenu(event) {
      event.preventDefault();
      if (!pointer.isDown) press(held ? "up" : "down");
    },
  };
}

/** `tapped` is the piece that was on the reader last. */
export function Rig({ sim, tapped, cards, command }) {
  // Its last press. Once that `isLong`, it has put the button down, and the click that ends it is none.
  const pointer = useRef({}).current;
  function push(name) {
    const held = sim.held.includes(name);
    const look = { class: `hue-${COLOURS.includes(name) ? name : "white"}`, "aria-pressed": held };
    const { onclick, ...more } = handlers(held, (how) => command("button", { button: name, how }), pointer);
    return control("button.arcade", buttonName(name), onclick, { ...look, ...more }, buttonFace(name));
  }
  return h(
    "section.rig",
    { "aria-label": t("The reader and the buttons") },
    h("div.reader", icon("tag"), tapped && lastTapped(tapped, cards), h("i.led", { class: sim.led && "lit" })),
    h("div.pushes", BUTTONS.map(push)),
    tapped?.colour && button(t("Turn it"), () => command("turn", { uid: tapped.uid }), { icon: "clockwise" }),
    h(
      "small",
      t("Keep the mouse down for a long press. A right click or shift-click holds a button until the next click."),
    ),
  );
}

function lastTapped(tag, cards) {
  const [game, ...name] = tag.piece.split("/");
  const picture = (loadedGame(game) ?? cards).picture(name.join("/"));
  return h("span.on-reader", { key: tag.uid }, lying(tag, picture));
}
