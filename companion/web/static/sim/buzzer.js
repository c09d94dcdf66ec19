// Plays the emulated buzzer's notes through the computer's speaker.

import { t } from "../lib/i18n.js";
import { pref, setPref } from "../lib/prefs.js";
import { iconButton } from "../lib/widgets.js";

const NOTE_S = 0.09;
const VOLUME = 0.04;

let audio, heard;

export function hear({ tones, tone_count: count }) {
  const fresh = count > heard ? tones.slice(heard - count) : [];
  heard = count;
  if (!pref("buzzer") || !fresh.length) return;
  audio ??= new AudioContext();
  audio.resume();
  fresh.slice(-4).forEach((frequency, index) => {
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    tone.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
    tone.start(audio.currentTime + index * NOTE_S);
    tone.stop(audio.currentTime + (index + 0.9) * NOTE_S);
  });
}

export function soundButton(redraw) {
  const on = Boolean(pref("buzzer"));
  const flip = () => {
    setPref("buzzer", !on);
    redraw();
  };
  return iconButton(on ? "bell" : "no-bell", t("Hear the buzzer"), flip, { "aria-pressed": on });
}
