// The workshop: tags, cards, the voice, the pad, the board, the doctor and backups.

import { fill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { table } from "../lib/state.js";
import { heading } from "../lib/widgets.js";
import { invitation, loadLook } from "./common/parts.js";

const SECTIONS = ["tags", "cards", "voice", "tray", "pad", "board", "doctor", "backups"];

export async function show(root, { parts: [section, ...parts], signal }) {
  await loadLook("/static/workshop/workshop.css");
  if (!table.hasKey)
    return fill(
      root,
      heading(t("Workshop")),
      invitation(t("The workshop changes the table, so it is for those who have joined.")),
    );
  const screen = await import(`./${SECTIONS.includes(section) ? section : "hall"}.js`);
  if (!signal.aborted) await screen.show(root, { parts, signal });
}
