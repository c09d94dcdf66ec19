// Calibrating the dealing pad, and the wait before a verdict. The words and pictures are in a game's workshop-pad.js.

import { get, post, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { live } from "../lib/hooks.js";
import { language, t } from "../lib/i18n.js";
import { table } from "../lib/state.js";
import { button, heading } from "../lib/widgets.js";
import { calibrationCard, faultNote } from "./common/calibration.js";
import { beads, Slider } from "./common/parts.js";
import { forGame } from "./games.js";
import { begin, lacking, readerMissing, running, stepBack, stopButton } from "./task.js";

const MOST_DELAY_MS = 10_000;

export const screen = (place) =>
  forGame("pad", t("Dealing pad"), place, (chosen) =>
    live(
      () => get("/api/doctor"),
      ({ calibrated }) => [
        heading(t("Dealing pad"), "#/workshop"),
        readerMissing() || lacking("pad", t("No dealing pad is connected.")) || faultNote("pad"),
        running("calibrate") ? guide(running("calibrate"), chosen) : [introduction(calibrated, chosen), verdictDelay(chosen)],
      ],
    ),
  );

const introduction = (calibrated, { game, own, signal }) =>
  calibrationCard(
    calibrated,
    own.introduction(),
    button(t("Calibrate the pad"), () => begin({ task: "calibrate", game: game.id }, signal), {
      class: "primary wide",
      icon: "target",
    }),
  );

const guide = (task, { own }) => [
  h(
    "section.card.guide",
    { key: "guide" },
    beads(task.done, task.total),
    h("h2", t("Rotation {number} of {total}", { number: task.done + 1, total: task.total })),
    own.picture(task),
    h("p", { role: "status" }, own.instruction(task)),
    task.asks === "colour" && own.colours((press) => post("/api/gestures", { press })),
  ),
  h("div.guide-keys", stepBack({ disabled: !task.done && task.asks !== "colour" }), stopButton()),
];

const verdictDelay = ({ own }) =>
  h(Slider, {
    label: t("Wait before the verdict"),
    saved: table.state.verdict_delay_ms,
    max: MOST_DELAY_MS,
    step: 250,
    text: (ms) =>
      (ms / 1000).toLocaleString(language, { style: "unit", unit: "second", unitDisplay: "short" }),
    save: (ms) => send("PUT", "/api/settings", { verdict_delay_ms: ms }),
    help: own.whyWait(),
  });
