// The table's own cards, and what it said last, for a browser that has no voice.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { tagsOf } from "./pieces.js";

export const cardRow = (sim, cards, tap) =>
  h(
    "section.card-row",
    { "aria-label": t("Cards") },
    tagsOf(sim, cards).map((tag) =>
      h(
        "button.tagged",
        {
          key: tag.uid,
          type: "button",
          "aria-label": t("Card: {name}", { name: cards.name(tag.piece) }),
          title: cards.name(tag.piece),
          onclick: (event) => tap(tag, event),
        },
        cards.picture(tag.piece),
      ),
    ),
  );
