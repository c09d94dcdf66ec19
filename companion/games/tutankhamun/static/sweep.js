// What a sweep of the path has left open: the tiles that it missed, or a stretch whose order is not clear.

import { post, pressButton } from "/static/lib/api.js";
import { button, confirming, h, t } from "/static/lib/ui.js";

const NAMED = 8;

/** The palette would put a missed tile at the end of the path, so it gives way to this. */
export const needsAnotherPass = ({ sweep }) => Boolean(sweep) && sweep.missing.length <= NAMED;

export const isAskedFor = (position, { sweep }) =>
  Boolean(sweep) &&
  (sweep.unsure.includes(position) || sweep.gaps.includes(position) || sweep.gaps.includes(position - 1));

/** `shortPath` is the button that starts without the missing tiles. */
export function anotherPass({ sweep }, { game }, shortPath) {
  const unread = (kind) => h("span", game.picture(kind), h("small.clip", game.name(kind)));
  if (sweep.missing.length)
    return h(
      "div.another-pass",
      h("div.row", h("b.grow", t("Not read yet")), shortPath),
      h("div.unread", sweep.missing.map(unread)),
      h("small.soft", t("Leave them where they lie. Sweep over them and their neighbours, or the whole path.")),
    );
  const warning = t("The order may be wrong. You can correct the path from the menu.");
  const accept = confirming(t("Start without another sweep?"), warning, t("Start"), () =>
    post("/api/gestures", { hold: "no" }),
  );
  const advice = h("small.soft.grow", t("Sweep over the marked tiles and their neighbours again."));
  return sweep.unsure.length > 0 && h("div.row", advice, button(t("That is all"), accept));
}

/** The answers to the table's question whether the path was swept from the wrong end. */
export function turnRound({ question }, { act }) {
  if (!act || question?.code !== "ask_turn_round") return null;
  const answer = (label, name) => button(label, () => pressButton(name));
  return h("div.papyrus.asking", h("div.answers", answer(t("Turn it round"), "green"), answer(t("It is right"), "no")));
}
