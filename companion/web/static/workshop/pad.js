// Calibrating the dealing pad, and the wait before a verdict. The words and pictures are in a game's workshop-pad.js.

import { pressButton, table } from "../lib/api.js";
import { button, h, heading, language, live, SettingSlider, t } from "../lib/ui.js";
import { forGame } from "./games.js";
import { begin, calibrationCard, calibrationStep, faultNote, lacking, readerMissing, running } from "./task.js";

const DELAY = { name: "verdict_delay_ms", max: 10_000, step: 250 };

export const screen = (place) => forGame("pad", t("Dealing pad"), place, padScreen);

function padScreen({ game, own, signal }) {
  const start = () => begin({ task: "calibrate", game: game.id }, signal);
  return live("/api/doctor", ({ calibrated }) => [
    heading(t("Dealing pad"), "#/workshop"),
    readerMissing() || lacking("pad", t("No dealing pad is connected.")) || faultNote("pad"),
    running("calibrate") ? guide(running("calibrate"), own) : overview(calibrated, own, start),
  ]);
}

function overview(calibrated, own, start) {
  const calibrate = button(t("Calibrate the pad"), start, { class: "primary wide", icon: "target" });
  const text = (ms) => (ms / 1000).toLocaleString(language, { style: "unit", unit: "second", unitDisplay: "short" });
  const told = { label: t("Wait before the verdict"), text, help: own.whyWait() };
  return [
    calibrationCard(calibrated, own.introduction(), calibrate),
    h(SettingSlider, { ...DELAY, ...told, saved: table.state.verdict_delay_ms }),
  ];
}

const guide = (task, own) =>
  calibrationStep(task, task.done || task.asks === "colour", [
    h("h2", t("Rotation {number} of {total}", { number: task.done + 1, total: task.total })),
    own.picture(task),
    h("p", { role: "status" }, own.instruction(task)),
    task.asks === "colour" && own.colours(pressButton),
  ]);
