// What a sweep of the path has left open: the tiles that it missed, or a stretch whose order is not clear.

import { post } from "/static/lib/api.js";
import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { confirmed } from "/static/lib/sheet.js";
import { button } from "/static/lib/widgets.js";

const NAMED = 8;

/** The palette would put a missed tile at the end of the path, so it gives way to this. */
export const needsAnotherPass = ({ sweep }) => Boolean(sweep) && sweep.missing.length <= NAMED;

export const isAskedFor = (position, { sweep }) =>
  Boolean(sweep) &&
  (sweep.unsure.includes(position) || sweep.gaps.includes(position) || sweep.gaps.includes(position - 1));

/** `shortPath` is the button that starts without the missing tiles. */
export function anotherPass({ sweep }, { game }, shortPath) {
  if (sweep.missing.length)
    return h(
      "div.another-pass",
      h("div.row", h("b.grow", t("Not read yet")), shortPath),
      h(
        "div.unread",
        sweep.missing.map((kind) => h("span", game.picture(kind), h("small.clip", game.name(kind)))),
      ),
      h("small.soft", t("Leave them where they lie. Sweep over them and their neighbours, or the whole path.")),
    );
  const accept = async () => {
    const text = t("The order may be wrong. You can correct the path from the menu.");
    if (await confirmed(t("Start without another sweep?"), text, t("Start")))
      post("/api/gestures", { hold: "no" });
  };
  return (
    sweep.unsure.length > 0 &&
    h(
      "div.row",
      h("small.soft.grow", t("Sweep over the marked tiles and their neighbours again.")),
      button(t("That is all"), accept),
    )
  );
}

/** The answers to the table's question whether the path was swept from the wrong end. */
export function turnRound({ question }, { act }) {
  const answer = (label, press) => button(label, () => post("/api/gestures", { press }));
  return (
    act &&
    question?.code === "ask_turn_round" &&
    h("div.papyrus.asking", h("div.answers", answer(t("Turn it round"), "green"), answer(t("It is right"), "no")))
  );
}
