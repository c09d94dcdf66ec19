// The coach's look back: the board revealed, and who remembered what.

import { icon } from "/static/lib/assets.js";
import { h } from "/static/lib/dom.js";
import { colourName, t, tn } from "/static/lib/i18n.js";
import { seatClass } from "/static/lib/widgets.js";
import { placeMark, meter, percent } from "/static/workshop/common/parts.js";
import { goblin } from "./look.js";

export const skillName = () => t("Goblins remembered");

export function review(analysis, ui) {
  if (!analysis.board) return null;
  const memory = analysis.memory[ui.lasting.seat];
  return [
    h("h2", t("Where the goblins hid")),
    h(
      "ol.hideouts.bare",
      analysis.board.map((section) => hideout(section, memory, ui.game)),
    ),
    h("h2", t("Who remembered what")),
    h(
      "p.lead-in",
      t("Only goblins that had been shown before count. Touch a player to see theirs on the board."),
    ),
    analysis.players.map((name, seat) => rememberer(name, seat, analysis.memory[seat], ui)),
  ];
}

/** With a player's `memory`, it also says how that player did here. */
function hideout({ section, crystal, goblin: colour, shown }, memory, game) {
  const { tries, right } = memory?.sections[section - 1] ?? {};
  const told = [
    t("Section {number}", { number: section }),
    colour ? colourName(colour) : t("nobody saw its goblin"),
    crystal && game.name(`crystal/${crystal}`),
    tries ? tally(right, tries) : tn("shown {n} time", "shown {n} times", shown),
  ];
  return h(
    "li",
    { class: tries === 0 && "untried" },
    h("span.unseen", told.filter(Boolean).join(", ")),
    placeMark(section),
    colour ? goblin(colour) : h("b", { "aria-hidden": true }, "?"),
    crystal && game.picture(`crystal/${crystal}`),
    tries > 0 &&
      h(
        "span.recall",
        { key: right === tries, class: right === tries ? "kept" : "slipped" },
        icon(right === tries ? "check" : "close"),
      ),
  );
}

const tally = (right, tries) => t("{right} of {tries} right", { right, tries });

function rememberer(name, seat, { tries, right }, { game, summary, lasting, setLasting }) {
  const choose = () => {
    setLasting({ seat: lasting.seat === seat ? null : seat });
    document.querySelector(".hideouts").scrollIntoView({ block: "nearest" });
  };
  return h(
    "button.rememberer",
    { type: "button", class: seatClass(seat), "aria-pressed": lasting.seat === seat, onclick: choose },
    game.avatar(seat, summary.players),
    h(
      "span.caption",
      h("span.clip", name),
      meter(tries && right / tries),
      h("small", tries ? tally(right, tries) : t("Met no goblin twice")),
    ),
    tries > 0 && h("b", percent(right / tries)),
  );
}
