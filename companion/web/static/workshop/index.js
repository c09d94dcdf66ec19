// The workshop: tags, cards, the voice, the dealing pad, the board, the doctor, backups, the Wi-Fi and the version.

import { table } from "../lib/api.js";
import { h, heading, invitation, loadLook, t } from "../lib/ui.js";

const SECTIONS = ["tags", "cards", "voice", "board", "doctor", "backups", "wifi", "version"];
const CALIBRATED = ["tray", "pad"];

export async function screen({ parts: [section, ...parts], signal }) {
  await loadLook("/static/workshop/workshop.css");
  const file = CALIBRATED.includes(section) ? "calibration" : SECTIONS.includes(section) ? section : "hall";
  if (table.hasKey) return (await import(`./${file}.js`)).screen({ section, parts, signal });
  const text = t("The workshop changes the table, so it is for those who have joined.");
  return h("div.screen", heading(t("Workshop")), invitation(text));
}
