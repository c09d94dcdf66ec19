// Calibrating the tray. The pictures are in a game's workshop-tray.js.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { live } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { table } from "../lib/state.js";
import { button, heading, spinner } from "../lib/widgets.js";
import { words } from "../lib/words.js";
import { calibrationCard, faultNote } from "./common/calibration.js";
import { beads } from "./common/parts.js";
import { catalogEntry, forGame } from "./games.js";
import { begin, lacking, running, stepBack, stopButton } from "./task.js";

const press = (name) => post("/api/gestures", { press: name });

export const screen = (place) => forGame("tray", t("Tray"), place, trayScreen);

function trayScreen(chosen) {
  const start = () => begin({ task: "tray", game: chosen.game.id }, chosen.signal);
  return live(
    () => catalogEntry(chosen.game.id),
    ({ board }) => [
      heading(t("Tray"), "#/workshop"),
      lacking("tray", t("No tray is connected.")) || faultNote("tray"),
      running("tray") ? calibrating(running("tray"), chosen.own) : overview(board, chosen.own, start),
    ],
  );
}

function overview(board, own, start) {
  const { calibrated, works } = table.state.tray ?? {};
  return [
    calibrationCard(
      calibrated,
      own.introduction(),
      button(t("Calibrate the tray"), start, {
        class: [!calibrated && "primary", "wide"].filter(Boolean).join(" "),
        icon: "target",
        disabled: !works,
      }),
    ),
    calibrated && board.places?.length > 0 && h("section.card", { key: "board" }, own.picture(board)),
  ];
}

function calibrating(task, own) {
  const waits = ["empty", "checking"].includes(task.asks);
  const said = words(task.say);
  return [
    h(
      "section.card.guide",
      { key: "guide" },
      beads(task.done, task.total),
      task.section && own.picture({ at: task.section, quarters: task.quarters }),
      waits ? spinner(said) : h("p", { role: "status" }, said),
      task.section && own.colours(press),
      task.asks === "clear" && button(t("Done"), () => press("green"), { class: "primary", icon: "check" }),
    ),
    h("div.guide-keys", stepBack({ disabled: !task.done || waits }), stopButton()),
  ];
}
