// The tray's walk, in words and pictures.

import { icon, sprite } from "/static/lib/assets.js";
import { h, range } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { goblin } from "./look.js";
import { placed, trails } from "./plan.js";

export { colours } from "./workshop-pad.js";

export const introduction = () =>
  h(
    "p",
    t(
      "Fill the board with its sections, and lay it on the tray. The table then leads you over them with the magic crystal, in about two minutes.",
    ),
  );

/** The board as the tray found it. `at` is the section with the magic crystal. */
export function picture({ places = [], paths = [], corners = [], at, quarters }) {
  const recess = (number) =>
    h("span.recess", { style: placed(number, places) }, number === at ? sprite("kob-magic") : number);
  return h(
    "div.plan.surveyed",
    { role: "img", "aria-label": t("The board") },
    trails(paths, at, places),
    range(16, 1).map(recess),
    corners.map((colour, index) => h("span.cornered", { "data-corner": index }, goblin(colour))),
    quarters > 0 && h("span.recess.middle", { style: placed(0) }, icon("clockwise")),
  );
}
