// Hands lines to the browser's speech engine one at a time, since its own queue can only be emptied whole.

import { language } from "../lib/ui.js";

const LOOK_MS = 250;

/** Far longer than any voice takes. Engines hang now and then, and never report the end. */
const patience = (text) => 10_000 + 200 * text.length;

export class Speech {
  /** `onAllowed` is told whenever it turns out that the browser lets this page speak, or does not. */
  constructor(onAllowed) {
    Object.assign(this, { onAllowed, waiting: [], current: null, timer: null });
  }

  get busy() {
    return speechSynthesis.speaking || speechSynthesis.pending;
  }

  /** A line that `cuts` ends all earlier talk, but for the lines to `keep`. */
  say(lines, volume) {
    for (const line of lines) {
      if (line.cuts) this.cut();
      if (line.text) this.waiting.push({ ...line, volume });
    }
    this.goOn();
  }

  cut() {
    this.waiting = this.waiting.filter(({ keep }) => keep);
    if (this.busy && !this.current?.keep) speechSynthesis.cancel();
  }

  stop() {
    this.waiting = [];
    speechSynthesis.cancel();
  }

  goOn() {
    clearTimeout(this.timer);
    if (this.busy && performance.now() > this.current?.deadline) speechSynthesis.cancel();
    while (this.waiting.length && !this.busy) this.begin(this.waiting.shift());
    if (this.waiting.length) this.timer = setTimeout(() => this.goOn(), LOOK_MS);
  }

  begin({ text, keep, volume }) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), {
      lang: language,
      volume,
      onstart: () => this.onAllowed(true),
      onend: () => this.goOn(),
      onerror: ({ error }) => error === "not-allowed" && this.onAllowed(false),
    });
    // An utterance that nobody holds may be collected before it has reported its end.
    this.current = { utterance, keep, deadline: performance.now() + patience(text) };
    speechSynthesis.speak(utterance);
  }
}
