// The way into each section, and the table's key.

import { get, post } from "../lib/api.js";
import { icon } from "../lib/assets.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { confirmed } from "../lib/sheet.js";
import { table } from "../lib/state.js";
import { toast } from "../lib/toast.js";
import { heading, menuRow } from "../lib/widgets.js";
import { live } from "./common/live.js";
import { gamesWith } from "./games.js";
import { unknownTag } from "./unknown.js";

export async function show(root, { signal }) {
  const door = (section, name, label, help) =>
    menuRow(h("span.emblem", { class: `for-${section}` }, icon(name)), label, `#/workshop/${section}`, help);
  await live(
    root,
    signal,
    () => get("/api/tags"),
    ({ tags }) => [
      heading(t("Workshop")),
      unknownTag(tags),
      h(
        "div.card.menu.hall",
        door("tags", "tag", t("Tags"), t("Enrol the stickers, name the pieces, replace a lost one.")),
        gamesWith("workshop-pad.js").length > 0 &&
          door("pad", "target", t("Pad"), t("Calibrate its sensors, and time the verdict.")),
        gamesWith("workshop-board.js").length > 0 &&
          door("board", "path", t("Board"), t("Enter the paths and corners of your own copy.")),
        door(
          "doctor",
          "pulse",
          t("Doctor"),
          Object.values(table.state.parts).some(Boolean)
            ? t("A part needs a look.")
            : t("Check each part, with live readings."),
        ),
        door("backups", "box", t("Backups"), t("Keep a copy of everything, or go back to one.")),
      ),
      h(
        "div.card.menu",
        menuRow("key", t("Replace the key"), replaceKey, t("Every other phone must then join again.")),
      ),
    ],
  );
}

async function replaceKey() {
  const text = t(
    "This phone stays joined. Every other one can only watch until it joins again, and old QR codes stop working.",
  );
  if ((await confirmed(t("Replace the key?"), text, t("Replace"))) && (await post("/api/key")))
    toast(t("The table has a new key."));
}
