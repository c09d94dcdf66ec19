// This page's voice, behind a switch. A browser keeps a page silent until it has spoken in answer to a touch.

import { change, pref, setPref, table } from "../lib/api.js";
import { iconButton, language, t } from "../lib/ui.js";

const TOUCHES = ["click", "touchend", "keydown"];
const LOOK_MS = 250;

/** The simulated table speaks from the start, and for the phone in its frame too. */
const isTable = document.body.classList.contains("sim");
const outer = window.frameElement && window.parent;
const PREF = isTable ? "tableVoice" : "voice";

const canSpeak = !outer && "speechSynthesis" in window;
let allowed = false;
let waiting = [];
let current, timer;

const isWanted = () => Boolean(canSpeak && (pref(PREF) ?? isTable));

function setAllowed(now) {
  if (now === allowed) return;
  allowed = now;
  change({});
}

/** Each line may have a `text`. One that `cuts` ends all earlier talk, but for the lines to `keep`. */
export function speak(lines) {
  if (!isWanted()) return;
  for (const line of lines) {
    if (line.cuts) cut();
    if (line.text) waiting.push({ ...line, volume: isTable ? table.state.voice.volume / 100 : 1 });
  }
  goOn();
}

function cut() {
  waiting = waiting.filter(({ keep }) => keep);
  if (isBusy() && !current?.keep) speechSynthesis.cancel();
}

/** For what only this phone has asked for. */
export function speakOwn(text) {
  (outer || window).dispatchEvent(new CustomEvent("speak", { detail: [{ text, cuts: true }] }));
}

/** A click always counts as a touch. A swipe or a key may not, and then only the speech itself can tell. */
function greet(byClick) {
  if (byClick) setAllowed(true);
  if (!isBusy()) speak([{ text: t("I will call the game.") }]);
}

function touched({ type, target }) {
  if (table.state && isWanted() && !allowed && !target.closest?.(".voice-switch")) greet(type === "click");
}

function switchVoice() {
  setPref(PREF, !(isWanted() && allowed));
  waiting = [];
  speechSynthesis.cancel();
  if (isWanted()) greet(true);
  change({});
}

export function voiceButton() {
  const [on, waits] = [isWanted() && allowed, isWanted() && !allowed];
  const label = waits ? t("Touch to hear the game") : t("Speak the game aloud");
  const props = { class: ["voice-switch", waits && "asleep"], "aria-pressed": on };
  return canSpeak && iconButton(on ? "voice" : "mute", label, switchVoice, props);
}

/** Far longer than any voice takes. Engines hang now and then, and never report the end. */
const patience = (text) => 10_000 + 200 * text.length;

const isBusy = () => speechSynthesis.speaking || speechSynthesis.pending;

/** The engine gets one line at a time, since its own queue can only be emptied whole. */
function goOn() {
  clearTimeout(timer);
  if (isBusy() && performance.now() > current?.deadline) speechSynthesis.cancel();
  while (waiting.length && !isBusy()) begin(waiting.shift());
  if (waiting.length) timer = setTimeout(goOn, LOOK_MS);
}

function begin({ text, keep, volume }) {
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), {
    lang: language,
    volume,
    onstart: () => setAllowed(true),
    onend: goOn,
    onerror: ({ error }) => error === "not-allowed" && setAllowed(false),
  });
  // An utterance that nobody holds may be collected before it has reported its end.
  current = { utterance, keep, deadline: performance.now() + patience(text) };
  speechSynthesis.speak(utterance);
}

addEventListener("speak", ({ detail }) => speak(detail));
for (const type of TOUCHES)
  addEventListener(type, outer ? () => outer.dispatchEvent(new Event(type)) : touched, { capture: true });
