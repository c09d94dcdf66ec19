// Plays the emulated buzzer's notes through the computer's speaker.

import { pref, setPref } from "../lib/api.js";
import { iconButton, t, useState } from "../lib/ui.js";

// Notes are played this late, so that the next poll brings each one's end before it is due.
const LAG_S = 0.3;
const LONGEST_S = 1;
const VOLUME = 0.02;

let audio, heard, sounding;
let shift = 0; // from the table's clock to the speaker's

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
