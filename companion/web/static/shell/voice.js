// The browser's speech synthesis, behind a switch.

import { language, t } from "../lib/i18n.js";
import { pref, setPref } from "../lib/prefs.js";
import { change } from "../lib/state.js";
import { iconButton } from "../lib/widgets.js";

const canSpeak = "speechSynthesis" in window;

/** With `interrupt`, what is still being said gives way, so that the voice never lags behind the table. */
export function speak(text, interrupt = true) {
  if (!canSpeak || !pref("voice")) return;
  if (interrupt) speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: language }));
}

function switchVoice() {
  setPref("voice", !pref("voice"));
  speechSynthesis.cancel();
  // A phone only lets a page speak once it has done so in answer to a touch.
  speak(t("I will call the game."));
  change({});
}

export const voiceButton = () =>
  canSpeak &&
  iconButton(pref("voice") ? "voice" : "mute", t("Speak the game aloud"), switchVoice, {
    "aria-pressed": Boolean(pref("voice")),
  });
