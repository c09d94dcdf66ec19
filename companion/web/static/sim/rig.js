// The reader with its light, the six buttons, and the buzzer.

import { loadedGame, pref, setPref } from "../lib/api.js";
import {
  button, buttonFace, buttonName, BUTTONS, COLOURS, control, h, icon, iconButton, t, useRef, useState,
} from "../lib/ui.js";
import { lying } from "./pieces.js";

const LONG_MS = 300;
// Notes are played this late, so that the next poll brings each one's end before it is due.
const LAG_S = 0.3;
const LONGEST_S = 1;
const VOLUME = 0.02;

/** A button follows a long press of the mouse. A right click or a shift-click leaves it down. */
function handlers(held, press, pointer) {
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
    onlostpointercapture() {
      clearTimeout(pointer.timer);
      if (pointer.isLong) press("up");
      pointer.isDown = false;
    },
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

let audio, heard, sounding;
let shift = 0; // from the table's clock to the speaker's

/** Plays the emulated buzzer's notes through the computer's speaker. */
export function hear({ notes, tone_count: count }) {
  const fresh = count > heard ? notes.slice(heard - count) : [];
  heard = count;
  const over = notes.find(({ began, ended }) => ended && began === sounding?.began);
  if (over) sounding.tone.stop(over.ended + shift);
  if (over || fresh.length) sounding = null;
  if (!pref("buzzer") || !fresh.length) return;
  audio ??= new AudioContext();
  audio.resume();
  const wait = fresh[0].began + shift - audio.currentTime;
  if (wait < 0 || wait > LONGEST_S) shift += LAG_S - wait;
  for (const { hertz, began, ended } of fresh) {
    const tone = new OscillatorNode(audio, { frequency: hertz });
    tone.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
    tone.start(began + shift);
    tone.stop((ended ?? began + LONGEST_S) + shift);
    if (!ended) sounding = { tone, began };
  }
}

export function SoundButton() {
  const [on, setOn] = useState(Boolean(pref("buzzer")));
  const flip = () => {
    setPref("buzzer", !on);
    setOn(!on);
  };
  return iconButton(on ? "bell" : "no-bell", t("Hear the buzzer"), flip, { "aria-pressed": on });
}
