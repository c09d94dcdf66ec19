// What the screens of the dealing pad and the tray share.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { table } from "../../lib/state.js";
import { note } from "../../lib/widgets.js";
import { words } from "../../lib/words.js";

export const faultNote = (part) => table.state.parts[part] && note("warn", words(table.state.parts[part]));

export const calibrationCard = (calibrated, ...content) =>
  h(
    "section.card.stack",
    { key: "calibration" },
    h(
      "div.row",
      h("h2.grow", t("Calibration")),
      calibrated ? h("span.badge.good", t("Calibrated")) : h("span.badge.warn", t("Not calibrated")),
    ),
    content,
  );
