// The workshop: tags, cards, the voice, the dealing pad, the board, the doctor, backups, the Wi-Fi and the version.

import { table } from "../lib/api.js";
import { h, heading, invitation, loadLook, t } from "../lib/ui.js";

const SECTIONS = ["tags", "cards", "voice", "tray", "pad", "board", "doctor", "backups", "wifi", "version"];

export async function screen({ parts: [section, ...parts], signal }) {
  await loadLook("/static/workshop/workshop.css");
  if (table.hasKey) return (await import(`./${SECTIONS.includes(section) ? section : "hall"}.js`)).screen({ parts, signal });
  const text = t("The workshop changes the table, so it is for those who have joined.");
  return h("div.screen", heading(t("Workshop")), invitation(text));
}
