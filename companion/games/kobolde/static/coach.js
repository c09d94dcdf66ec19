// The coach's look back: the board revealed, and who remembered what.

import { colourName, h, icon, meter, percent, placeMark, seatClass, t, tn } from "/static/lib/ui.js";
import { goblin } from "./look.js";

export const skillName = () => t("Goblins remembered");

export function review({ board, memory, players }, ui) {
  if (!board) return null;
  return [
    h("h2", t("Where the goblins hid")),
    h("ol.hideouts.bare", board.map((section) => hideout(section, memory[ui.lasting.seat], ui.game))),
    h("h2", t("Who remembered what")),
    h("p.lead-in", t("Only goblins that had been shown before count. Touch a player to see theirs on the board.")),
    players.map((name, seat) => rememberer(name, seat, memory[seat], ui)),
  ];
}

/** With a player's `memory`, it also says how that player did here. */
function hideout({ section, crystal, goblin: colour, shown }, memory, game) {
  const { tries, right } = memory?.sections[section - 1] ?? {};
  const [recall, sign] = right === tries ? ["kept", "check"] : ["slipped", "close"];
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
    tries > 0 && h("span.recall", { key: recall, class: recall }, icon(sign)),
  );
}

const tally = (right, tries) => t("{right} of {tries} right", { right, tries });

function rememberer(name, seat, { tries, right }, { game, summary, lasting, setLasting }) {
  const choose = () => {
    setLasting({ seat: lasting.seat === seat ? null : seat });
    document.querySelector(".hideouts").scrollIntoView({ block: "nearest" });
  };
  const told = tries ? tally(right, tries) : t("Met no goblin twice");
  return h("button.rememberer", { class: seatClass(seat), "aria-pressed": lasting.seat === seat, onclick: choose }, [
    game.avatar(seat, summary.players),
    h("span.caption", h("span.clip", name), meter(tries && right / tries), h("small", told)),
    tries > 0 && h("b", percent(right / tries)),
  ]);
}
