// A guided task borrows the sensors from the game, so it must not outlast the screen that began it.

import { post, table } from "../lib/api.js";
import { button, h, linkButton, noteWith, t, useState } from "../lib/ui.js";

const STOP = "/api/workshop/stop";

/** Resolves with whether the task began. It is stopped when `signal` aborts, or the page is closed. */
export async function begin(request, signal) {
  if (!(await post("/api/workshop", request))) return false;
  // The stream may not have brought this task yet; but another one is another phone's.
  const stop = () =>
    (table.state.workshop?.task ?? request.task) === request.task && navigator.sendBeacon(STOP);
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);
  addEventListener("pagehide", stop, { signal });
  return true;
}

export const stop = () => post(STOP);

export const stepBack = (props) => button(t("Step back"), () => post("/api/workshop/back"), { icon: "undo", ...props });

export const stopButton = (label = t("Stop")) => button(label, stop, { icon: "close" });

/** The table's task, if it is this one. */
export const running = (name) => (table.state.workshop?.task === name ? table.state.workshop : null);

/** A part's fault is told on every screen. That the table has no such part is only news here. */
export const lacking = (part, text) =>
  (!(part in table.state.parts) || table.state.parts[part]?.absent) && noteWith("warn", text, linkButton(t("Check"), "#/workshop/doctor"));

export function LookForReader() {
  const [looking, setLooking] = useState(false);
  const look = async () => {
    setLooking(true);
    await post("/api/reader");
    setLooking(false);
  };
  return [
    button(t("Look for a reader"), look, { class: "primary", disabled: looking }),
    h("small.soft", t("This calls every USB serial port. Unplug a 3D printer first: it might restart.")),
  ];
}

export const readerMissing = () => lacking("reader", t("No reader is connected."));
