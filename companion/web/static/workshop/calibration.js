// Calibrating the dealing pad or the tray. The words and pictures are in a game's workshop-pad.js or workshop-tray.js.

import { pressButton, table, words } from "../lib/api.js";
import { beads, button, cardHead, h, heading, language, live, note, SettingSlider, spinner, t } from "../lib/ui.js";
import { catalogEntry, forGame } from "./games.js";
import { begin, lacking, readerMissing, running, stepBack, stopButton } from "./task.js";

const DELAY = { name: "verdict_delay_ms", max: 10_000, step: 250 };

export const screen = (place) =>
  place.section === "pad" ? forGame(t("Dealing pad"), place, padScreen) : forGame(t("Tray"), place, trayScreen);

function padScreen({ game, own, signal }) {
  const start = () => begin({ task: "calibrate", game: game.id }, signal);
  return live("/api/doctor", ({ calibrated }) => [
    heading(t("Dealing pad"), "#/workshop"),
    readerMissing() || lacking("pad", t("No dealing pad is connected.")) || faultNote("pad"),
    running("calibrate") ? padStep(running("calibrate"), own) : padOverview(calibrated, own, start),
  ]);
}

function padOverview(calibrated, own, start) {
  const calibrate = button(t("Calibrate the pad"), start, { class: "primary wide", icon: "target" });
  const text = (ms) => (ms / 1000).toLocaleString(language, { style: "unit", unit: "second", unitDisplay: "short" });
  const told = { label: t("Wait before the verdict"), text, help: own.whyWait() };
  return [
    calibrationCard(calibrated, own.introduction(), calibrate),
    h(SettingSlider, { ...DELAY, ...told, saved: table.state.verdict_delay_ms }),
  ];
}

const padStep = (task, own) =>
  calibrationStep(task, task.done || task.asks === "colour", [
    h("h2", t("Rotation {number} of {total}", { number: task.done + 1, total: task.total })),
    own.picture(task),
    h("p", { role: "status" }, own.instruction(task)),
    task.asks === "colour" && own.colours(pressButton),
  ]);

function trayScreen({ game, own, signal }) {
  const start = () => begin({ task: "tray", game: game.id }, signal);
  const load = () => catalogEntry(game.id);
  return live(load, ({ board }) => [
    heading(t("Tray"), "#/workshop"),
    lacking("tray", t("No tray is connected.")) || faultNote("tray"),
    running("tray") ? trayStep(running("tray"), own) : trayOverview(board, own, start),
  ]);
}

function trayOverview(board, own, start) {
  const { calibrated, works } = table.state.tray ?? {};
  const look = { class: [!calibrated && "primary", "wide"], icon: "target", disabled: !works };
  return [
    calibrationCard(calibrated, own.introduction(), button(t("Calibrate the tray"), start, look)),
    calibrated && board.places?.length > 0 && h("section.card", { key: "board" }, own.picture(board)),
  ];
}

function trayStep(task, own) {
  const waits = ["empty", "checking"].includes(task.asks);
  return calibrationStep(task, task.done && !waits, [
    task.section && own.picture({ at: task.section, quarters: task.quarters }),
    waits ? spinner(words(task.say)) : h("p", { role: "status" }, words(task.say)),
    task.section && own.colours(pressButton),
    task.asks === "clear" && button(t("Done"), () => pressButton("green"), { class: "primary", icon: "check" }),
  ]);
}

const faultNote = (part) => table.state.parts[part] && note("warn", words(table.state.parts[part]));

function calibrationCard(calibrated, ...content) {
  const badge = calibrated ? h("span.badge.good", t("Calibrated")) : h("span.badge.warn", t("Not calibrated"));
  return h("section.card.stack", { key: "calibration" }, cardHead(t("Calibration"), badge), content);
}

/** One step of a calibration. */
const calibrationStep = ({ done, total }, canGoBack, ...content) => [
  h("section.card.guide", { key: "guide" }, beads(done, total), content),
  h("div.guide-keys", stepBack({ disabled: !canGoBack }), stopButton()),
];
