// Tutankhamun's part of the set-up.

import { shuffled, t, toggle } from "/static/lib/ui.js";
import { optionStepper, optionToggle } from "/static/setup/controls.js";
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
  const rule = (name, label, help) => optionToggle(draft, name, label, help);
  const setTie = (on) => draft.set("crowded_tie", on ? "half" : "nothing");
  const tieHelp = t("Three or more leaders get half each, instead of nothing.");
  return [
    optionStepper(draft, "start_score", 99, t("Points to start with"), t("Your pharaoh board shows the true number.")),
    toggle(t("Crowded ties score"), draft.options.crowded_tie === "half", setTie, tieHelp),
    rule("theft_wins", t("Being robbed can win"), t("The point for the coins may be the last one.")),
    rule("must_steal", t("Coins must steal"), t("A possible theft cannot be declined.")),
    rule("overshoot", t("Furthest below zero wins"), t("Otherwise all who reach zero together share the win.")),
    rule(
      "final_clearing",
      t("Clear the path at the end"),
      t("What is left scores when the last pawn reaches the pyramid."),
    ),
  ];
}
