// What the phone shows while the reader waits for a sticker.

import { post } from "../lib/api.js";
import { beads, button, h, icon, iconButton, t, tn } from "../lib/ui.js";
import { progress } from "./inventory.js";
import { nameAndIcon, namingTitle } from "./naming.js";
import { stepBack, stopButton } from "./task.js";

const skip = () => post("/api/workshop/skip");

const beacon = (piece, game) => h("div.beacon", { key: piece }, game.picture(piece));

const count = (have, need, key) => h("p.big-count", h("b", { key }, have), ` / ${need}`);

/** `first` is the piece that enrolling begins with. */
export function enrolment({ have, need, done, total }, piece, game, first) {
  const several = tn(
    "Tap {n} piece of this kind on the reader.",
    "Lay all {n} pieces of this kind in a row and sweep the wand along it, or tap each.",
    need,
  );
  const guide = h("section.card.guide", { key: "enrolment" }, [
    game.canName(piece) && iconButton("edit", namingTitle(piece, game), () => nameAndIcon(piece, game)),
    beacon(piece, game),
    h("div", { role: "status" }, h("h2", game.name(piece)), count(have, need, `${piece} ${have}`)),
    beads(have, need),
    h("p", need === 1 ? t("Tap it on the reader.") : several),
  ]);
  const keys = [
    stepBack({ disabled: !done && piece === first }),
    button(t("Skip"), skip, { icon: "last" }),
    stopButton(),
  ];
  return [guide, progress({ done, total }), h("div.guide-keys", keys)];
}

export function replacement({ have, need }, piece, game) {
  const others = t("Now tap each other piece of this kind. The tag that is left over is the lost one.");
  const guide = h("section.card.guide", { key: "replacement", role: "status" }, [
    beacon(piece, game),
    h("h2", game.name(piece)),
    need > 0 && [count(have, need, have), beads(have, need)],
    h("p", need ? others : t("Put a new sticker on the piece, and tap it on the reader.")),
    h("p.soft", icon("info"), " ", t("Until then, taps do not count in the game.")),
  ]);
  return [guide, have > 0 && button(t("No other has a sticker"), skip), stopButton(t("Cancel"))];
}
