// The seats of a game that is being set up.

import { h } from "../lib/dom.js";
import { levelName, t } from "../lib/i18n.js";
import { button, iconButton } from "../lib/widgets.js";

const LONGEST_NAME = 100;

export function playersCard(draft, game) {
  const hasBot = draft.seats.some((_, seat) => draft.botAt(seat));
  return h(
    "section.card.stack",
    h("h2", t("Who plays?")),
    h(
      "ol.players.bare",
      draft.seats.map((_, seat) => player(draft, game, seat)),
    ),
    draft.seats.length < draft.most && button(t("Add a player"), () => draft.add(), { icon: "plus" }),
    h(
      "small.soft",
      t("The first player starts."),
      " ",
      !draft.traits[draft.mode].bots &&
        t("Bots must know where everything lies, so they cannot join a quick start."),
      hasBot && t("The phone tells a bot’s move, and you carry it out."),
    ),
  );
}

function player(draft, game, seat) {
  const name = draft.names[seat];
  return h(
    "li.player",
    game.avatar(seat),
    h("input", {
      type: "text",
      value: draft.seats[seat].name,
      placeholder: draft.standIn(seat),
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      "aria-label": t("Name of player {number}", { number: seat + 1 }),
      oninput: (event) => draft.edit(seat, { name: event.target.value }),
    }),
    draft.allowsBots && whoPlays(draft, seat),
    draft.seats.length > draft.least &&
      iconButton("close", t("Remove {player}", { player: name }), () => draft.remove(seat)),
  );
}

function whoPlays(draft, seat) {
  const option = (level, label) =>
    h("option", { value: level, selected: level === (draft.botAt(seat) ?? "") }, label);
  return h(
    "select",
    {
      "aria-label": t("Who plays seat {number}", { number: seat + 1 }),
      onchange: (event) => draft.edit(seat, { bot: event.target.value || null }),
    },
    option("", t("Person")),
    draft.entry.levels.map((level) => option(level, `${t("Bot")}: ${levelName(level)}`)),
  );
}
