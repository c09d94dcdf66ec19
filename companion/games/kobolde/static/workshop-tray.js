// The tray's walk, in words and pictures.

import { h, icon, image, range, sprite, t } from "/static/lib/ui.js";
import { cornered } from "./look.js";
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
  return image("div.plan.surveyed", t("The board"), [
    trails(paths, at, places),
    range(16, 1).map(recess),
    cornered(corners),
    quarters > 0 && h("span.recess.middle", { style: placed(0) }, icon("clockwise")),
  ]);
}
