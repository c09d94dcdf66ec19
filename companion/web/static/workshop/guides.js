// What the phone shows while the reader waits for a sticker.

import { post } from "../lib/api.js";
import { icon } from "../lib/assets.js";
import { h, range } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { button, iconButton } from "../lib/widgets.js";
import { progress } from "./inventory.js";
import { nameAndIcon, namingTitle } from "./naming.js";
import { stepBack, stopButton } from "./task.js";

const beacon = (piece, game) => h("div.beacon", { key: piece }, game.picture(piece));

export function enrolment({ have, need, done, total }, piece, game) {
  const ask =
    need === 1
      ? t("Tap it on the reader.")
      : tn(
          "Tap {n} piece of this kind on the reader.",
          "Tap all {n} pieces of this kind on the reader.",
          need,
        );
  return [
    h(
      "section.card.guide",
      { key: "enrolment" },
      game.canName(piece) && iconButton("edit", namingTitle(piece, game), () => nameAndIcon(piece, game)),
      beacon(piece, game),
      h(
        "div",
        { role: "status" },
        h("h2", game.name(piece)),
        h("p.big-count", h("b", { key: `${piece} ${have}` }, have), ` / ${need}`),
      ),
      h(
        "div.beads",
        { "aria-hidden": true },
        range(need).map((index) => h("i", { class: index < have && "filled" })),
      ),
      h("p", ask),
    ),
    progress({ done, total }),
    h(
      "div.guide-keys",
      stepBack({ disabled: !done }),
      button(t("Skip"), () => post("/api/workshop/skip"), { icon: "last" }),
      stopButton(),
    ),
  ];
}

export const replacement = (_, piece, game) => [
  h(
    "section.card.guide",
    { key: "replacement", role: "status" },
    beacon(piece, game),
    h("h2", game.name(piece)),
    h("p", t("Put a new sticker on the piece, and tap it on the reader.")),
    h("p.soft", icon("info"), " ", t("Until then, taps do not count in the game.")),
  ),
  stopButton(t("Cancel")),
];
