// The way into each section, the table's key, and switching it off.

import { post } from "../lib/api.js";
import { coded, confirmed, h, heading, icon, live, menuRow, sheet, t, toast } from "../lib/ui.js";
import { isInstalled } from "../shell/upkeep.js";
import { gamesWith } from "./games.js";
import { faultyTags } from "./inventory.js";

export const screen = () => live("/api/tags", hall);

const door = (section, name, label, help) =>
  menuRow(h("span.emblem", { class: `for-${section}` }, icon(name)), label, `#/workshop/${section}`, help);

const gameDoor = (section, ...look) => gamesWith(`workshop-${section}.js`).length > 0 && door(section, ...look);

function hall({ tags }) {
  return [
    heading(t("Workshop")),
    faultyTags(tags),
    h(
      "div.card.menu.hall",
      door("tags", "tag", t("Tags"), t("Enrol the stickers, name the pieces, replace a lost one.")),
      door("cards", "cards", t("Cards"), t("Print and enrol them, and play with no phone.")),
      door("voice", "voice", t("Voice"), t("Its language, how much it says, and how loud.")),
      gameDoor("tray", "grid", t("Tray"), t("Teach it your board, in one walk with the magic crystal.")),
      gameDoor("pad", "target", t("Dealing pad"), t("Calibrate its sensors, and time the verdict.")),
      gameDoor("board", "path", t("Board"), t("Enter the paths and corners of your own copy.")),
      door("doctor", "pulse", t("Doctor"), t("Check each part, with live readings.")),
      door("backups", "box", t("Backups"), t("Keep a copy of everything, or go back to one.")),
    ),
    h(
      "div.card.menu",
      isInstalled() &&
        menuRow("wifi", t("Wi-Fi"), "#/workshop/wifi", t("Join another network. The hotspot’s password.")),
      menuRow("info", t("Version"), "#/workshop/version"),
      menuRow("key", t("Replace the key"), replaceKey, t("Every other phone must then join again.")),
      isInstalled() && menuRow("power", t("Switch the table off"), powerOff),
    ),
  ];
}

async function replaceKey() {
  const text = t(
    "This phone stays joined. Every other one can only watch until it joins again, and old QR codes stop working.",
  );
  if ((await confirmed(t("Replace the key?"), text, t("Replace"))) && (await post("/api/key")))
    toast(t("The table has a new key."));
}

async function powerOff() {
  const text = t("The game is saved. To switch the table on again, pull its plug and put it back.");
  if ((await confirmed(t("Switch the table off?"), text, t("Switch off"))) && (await post("/api/power-off")))
    sheet(t("The table is switching off"), h("p", coded("say_goodbye")));
}
