// This page's voice, behind a switch. A browser keeps a page silent until it has spoken in answer to a touch.

import { change, pref, setPref, table } from "../lib/api.js";
import { iconButton, t } from "../lib/ui.js";
import { Speech } from "./speech.js";

const TOUCHES = ["click", "touchend", "keydown"];

/** The simulated table speaks from the start, and for the phone in its frame too. */
const isTable = document.body.classList.contains("sim");
const outer = window.frameElement && window.parent;
const PREF = isTable ? "tableVoice" : "voice";

const speech = !outer && "speechSynthesis" in window && new Speech(setAllowed);
let allowed = false;

const isWanted = () => Boolean(speech && (pref(PREF) ?? isTable));

function setAllowed(now) {
  if (now === allowed) return;
  allowed = now;
  change({});
}

/** Each line has a `text`, and perhaps `keep` and `cuts`. One with no text only cuts. */
export function speak(lines) {
  if (isWanted()) speech.say(lines, isTable ? table.state.voice.volume / 100 : 1);
}

/** For what only this phone has asked for. */
export function speakOwn(text) {
  (outer || window).dispatchEvent(new CustomEvent("speak", { detail: [{ text, cuts: true }] }));
}

/** A click always counts as a touch. A swipe or a key may not, and then only the speech itself can tell. */
function greet(byClick) {
  if (byClick) setAllowed(true);
  if (!speech.busy) speak([{ text: t("I will call the game.") }]);
}

function touched({ type, target }) {
  if (table.state && isWanted() && !allowed && !target.closest?.(".voice-switch")) greet(type === "click");
}

function switchVoice() {
  setPref(PREF, !(isWanted() && allowed));
  speech.stop();
  if (isWanted()) greet(true);
  change({});
}

export function voiceButton() {
  const [on, waits] = [isWanted() && allowed, isWanted() && !allowed];
  const label = waits ? t("Touch to hear the game") : t("Speak the game aloud");
  const props = { class: ["voice-switch", waits && "asleep"], "aria-pressed": on };
  return speech && iconButton(on ? "voice" : "mute", label, switchVoice, props);
}

addEventListener("speak", ({ detail }) => speak(detail));
for (const type of TOUCHES)
  addEventListener(type, outer ? () => outer.dispatchEvent(new Event(type)) : touched, { capture: true });
