// The workshop: tags, cards, the voice, the dealing pad, the board, the doctor, backups, the Wi-Fi and the version.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { table } from "../lib/state.js";
import { heading } from "../lib/widgets.js";
import { invitation, loadLook } from "./common/parts.js";

const SECTIONS = ["tags", "cards", "voice", "tray", "pad", "board", "doctor", "backups", "wifi", "version"];

export async function screen({ parts: [section, ...parts], signal }) {
  await loadLook("/static/workshop/workshop.css");
  if (table.hasKey) return (await import(`./${SECTIONS.includes(section) ? section : "hall"}.js`)).screen({ parts, signal });
  const text = t("The workshop changes the table, so it is for those who have joined.");
  return h("div.screen", heading(t("Workshop")), invitation(text));
}
