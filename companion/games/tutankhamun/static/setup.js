// Tutankhamun's part of the set-up.

import { shuffled } from "/static/lib/chance.js";
import { t } from "/static/lib/i18n.js";
import { setting, stepper, toggle } from "/static/lib/widgets.js";
import { IN_BOX } from "./look.js";

export const modes = () => ({
  laid: t("Lay the path, and sweep it or enter it. Then one tap is a whole turn."),
  quick: t("Nothing to enter first. Tap what you take, or only enter the scorings."),
  practice: t("A shuffled path on the phone, ready at once."),
});

export function practice() {
  const tiles = Object.entries(IN_BOX).flatMap(([tile, count]) => Array(count).fill(tile));
  return { actions: shuffled(tiles).map((tile) => ({ type: "lay", tile })) };
}

export function rules(draft) {
  const { options } = draft;
  const rule = (name, label, help) => toggle(label, options[name], (on) => draft.set(name, on), help);
  const start = t("Points to start with");
  return [
    setting(
      start,
      stepper(start, options.start_score, 1, 99, (score) => draft.set("start_score", score)),
      t("Your pharaoh board shows the true number."),
    ),
    toggle(
      t("Crowded ties score"),
      options.crowded_tie === "half",
      (on) => draft.set("crowded_tie", on ? "half" : "nothing"),
      t("Three or more leaders get half each, instead of nothing."),
    ),
    rule("theft_wins", t("Being robbed can win"), t("The point for the coins may be the last one.")),
    rule("must_steal", t("Coins must steal"), t("A possible theft cannot be declined.")),
    rule(
      "overshoot",
      t("Furthest below zero wins"),
      t("Otherwise all who reach zero together share the win."),
    ),
    rule(
      "final_clearing",
      t("Clear the path at the end"),
      t("What is left scores when the last pawn reaches the pyramid."),
    ),
  ];
}
