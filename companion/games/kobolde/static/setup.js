// The set-up of Schatz der Kobolde.

import { table } from "/static/lib/api.js";
import {
  caption, coded, COLOURS, h, linkButton, note, pick, range, replaced, segments, shuffled, stepper, t,
} from "/static/lib/ui.js";
import { optionStepper, optionToggle } from "/static/setup/controls.js";
import { PRACTICE_PATHS } from "./plan.js";

const CRYSTALS = 16;

/** Nobody chooses these at set-up: the table knows the board, and how each player has done so far. */
export const BOARD_OPTIONS = ["paths", "corners", "places", "best", "level"];

export const modeNames = () => ({ tray: t("With the tray"), quest: coded("card_quest") });

export const modes = () => ({
  laid: t("Enter the sections as you lay them. Boardside then judges every guess."),
  quick: t("Only counts the lucky crystals found. Best for small children."),
  tray: t("No set-up: press a colour, and move the magic crystal. The tray under the board reads it."),
  quest: t("Our own memory game for one to four children together. A tray does all the reading."),
  practice: t("Our own practice board on the phone, with goblins hidden at random."),
});

export const practice = () => ({
  options: { paths: PRACTICE_PATHS, places: [] },
  actions: shuffled(range(CRYSTALS, 1)).map((crystal) => ({ type: "lay", crystal, goblin: pick(COLOURS) })),
});

const mostToWin = (players) => Math.floor(CRYSTALS / players);

/** Keeps the options legal when players come and go. */
export function fit(options, players) {
  const toWin = Math.min(options.crystals_to_win, mostToWin(players));
  const headStart = range(players).map((seat) => Math.min(options.head_start[seat] ?? 0, toWin - 1));
  return { ...options, crystals_to_win: toWin, head_start: headStart };
}

export function rules(draft, game) {
  if (draft.mode === "quest") return memoryHelp(draft);
  return [
    optionStepper(draft, "crystals_to_win", mostToWin(draft.seats.length), t("Lucky crystals to win")),
    headStarts(draft, game),
    draft.mode !== "quick" && laidRules(draft),
  ];
}

function headStarts(draft, game) {
  const { head_start: starts, crystals_to_win: toWin } = draft.options;
  function row(player, seat) {
    const set = (value) => draft.set("head_start", replaced(starts, seat, value));
    const count = stepper(t("Head start of {player}", { player }), starts[seat], 0, toWin - 1, set);
    return h("div.row", game.avatar(seat, draft.names), h("span.clip.grow", player), count);
  }
  const help = t("A younger player needs this many fewer lucky crystals.");
  return h("div.setting.stacked", caption(t("Head start"), help), draft.names.map(row));
}

const toDo = (text, label, href) => note("warn", h("div.stack", h("p", text), linkButton(label, href)));

function memoryHelp(draft) {
  const hints = Object.entries({ none: t("None"), seen: t("Mark them"), colours: t("Show goblins") });
  const choice = segments(t("Memory help"), hints, draft.options.hints, (chosen) => draft.set("hints", chosen));
  return h("div.setting.stacked", caption(t("Memory help"), t("For sections that have been shown before.")), choice);
}

function laidRules(draft) {
  const rule = (name, label, help) => optionToggle(draft, name, label, help);
  const noPaths = t("Your board’s paths are not entered yet, so any section counts as next, for bots too.");
  const noTray = t("No tray is calibrated, so you will enter each goblin that shows.");
  return [
    draft.way === "laid" && !draft.options.paths.length && toDo(noPaths, t("Enter the paths"), "#/workshop/board"),
    draft.way === "tray" && !table.state.tray?.calibrated && toDo(noTray, t("Calibrate the tray"), "#/workshop/tray"),
    memoryHelp(draft),
    rule("lenient", t("Gentle finds"), t("At your own lucky crystal, a wrong guess still finds it.")),
    rule(
      "quarter_turn",
      t("Quarter turn"),
      t("After a find, you may turn one section. For those who remember everything."),
    ),
  ];
}
