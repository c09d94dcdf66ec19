// The seats of a game that is being set up.

import { h } from "../lib/dom.js";
import { levelName, t } from "../lib/i18n.js";
import { button, iconButton, note } from "../lib/widgets.js";

const LONGEST_NAME = 100;
const MOST_SUGGESTED = 6;

export function playersCard(draft, game) {
  const hasBot = draft.seats.some((_, seat) => draft.botAt(seat));
  return h(
    "section.card.stack",
    h("h2", t("Who plays?")),
    h(
      "ol.players.bare",
      draft.seats.map((_, seat) => player(draft, game, seat)),
    ),
    h("div.doubled", { role: "status" }, draft.doubled.map(warning)),
    suggestions(draft),
    draft.seats.length < draft.most && button(t("Add a player"), () => draft.add(), { icon: "plus" }),
    h(
      "small.soft",
      t("The first player starts."),
      " ",
      draft.entry.levels.length > 0 &&
        !draft.allowsBots &&
        t("Bots cannot join this way of playing."),
      hasBot && t("The phone tells a bot’s move, and you carry it out."),
    ),
  );
}

const warning = (name) =>
  note(
    "warn",
    t("More than one player is called {name}. Add a letter, so that you can tell whose turn it is.", {
      name,
    }),
  );

/** A touch seats one of the most frequent players, and typing completes the name of any. */
function suggestions(draft) {
  const { absent } = draft;
  const offer = (name) =>
    h(
      "button.button",
      {
        type: "button",
        key: name,
        "aria-label": t("Seat {name}", { name }),
        onclick: () => draft.seatPerson(name),
      },
      h("span.clip", name),
    );
  return [
    absent.length > 0 &&
      draft.freeSeat !== null &&
      h(
        "div.regulars",
        { role: "group", "aria-label": t("Players from earlier games") },
        absent.slice(0, MOST_SUGGESTED).map(offer),
      ),
    h(
      "datalist",
      { id: "known-names" },
      absent.map((value) => h("option", { value })),
    ),
  ];
}

function player(draft, game, seat) {
  const name = draft.names[seat];
  return h(
    "li.player",
    game.avatar(seat, draft.names),
    h("input", {
      type: "text",
      value: draft.seats[seat].name,
      placeholder: draft.standIn(seat),
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      list: draft.known.length > 0 && "known-names",
      "aria-label": t("Name of player {number}", { number: seat + 1 }),
      oninput: (event) => draft.edit(seat, { name: event.target.value }),
    }),
    draft.allowsBots && whoPlays(draft, seat),
    draft.seats.length > draft.least &&
      // The next seat moves up to the same place, and must not take the second touch of a double one.
      iconButton("close", t("Remove {player}", { player: name }), () => draft.remove(seat), {
        key: `of ${draft.seats.length}`,
      }),
  );
}

function whoPlays(draft, seat) {
  const option = (value, label) => h("option", { value }, label);
  return h(
    "select",
    {
      "aria-label": t("Who plays seat {number}", { number: seat + 1 }),
      value: draft.botAt(seat) ?? "",
      onchange: (event) => draft.edit(seat, { bot: event.target.value || null }),
    },
    option("", t("Person")),
    draft.entry.levels.map((level) => option(level, `${t("Bot")}: ${levelName(level)}`)),
  );
}
