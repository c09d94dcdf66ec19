// Calibrating the tray. The pictures are in a game's workshop-tray.js.

import { pressButton, table, words } from "../lib/api.js";
import { button, h, heading, live, spinner, t } from "../lib/ui.js";
import { catalogEntry, forGame } from "./games.js";
import { begin, calibrationCard, calibrationStep, faultNote, lacking, running } from "./task.js";

export const screen = (place) => forGame("tray", t("Tray"), place, trayScreen);

function trayScreen({ game, own, signal }) {
  const start = () => begin({ task: "tray", game: game.id }, signal);
  const load = () => catalogEntry(game.id);
  return live(load, ({ board }) => [
    heading(t("Tray"), "#/workshop"),
    lacking("tray", t("No tray is connected.")) || faultNote("tray"),
    running("tray") ? calibrating(running("tray"), own) : overview(board, own, start),
  ]);
}

function overview(board, own, start) {
  const { calibrated, works } = table.state.tray ?? {};
  const look = { class: [!calibrated && "primary", "wide"], icon: "target", disabled: !works };
  return [
    calibrationCard(calibrated, own.introduction(), button(t("Calibrate the tray"), start, look)),
    calibrated && board.places?.length > 0 && h("section.card", { key: "board" }, own.picture(board)),
  ];
}

function calibrating(task, own) {
  const waits = ["empty", "checking"].includes(task.asks);
  return calibrationStep(task, task.done && !waits, [
    task.section && own.picture({ at: task.section, quarters: task.quarters }),
    waits ? spinner(words(task.say)) : h("p", { role: "status" }, words(task.say)),
    task.section && own.colours(pressButton),
    task.asks === "clear" && button(t("Done"), () => pressButton("green"), { class: "primary", icon: "check" }),
  ]);
}
