// The seats of a game that is being set up.

import { button, card, h, iconButton, levelName, NAME_BOX, note, range, select, t } from "../lib/ui.js";
import { completions, suggestions } from "./controls.js";

export function playersCard(draft, game) {
  const seats = range(draft.seats.length);
  const warning = (name) =>
    note(
      "warn",
      t("More than one player is called {name}. Add a letter, so that you can tell whose turn it is.", { name }),
    );
  const offer = (name) => ({ "aria-label": t("Seat {name}", { name }), onclick: () => draft.seatPerson(name) });
  const aboutBots = [
    draft.entry.levels.length > 0 && !draft.allowsBots && t("Bots cannot join this way of playing."),
    seats.some((seat) => draft.botAt(seat)) && t("The phone tells a bot’s move, and you carry it out."),
  ];
  return card(
    t("Who plays?"),
    h("ol.players.bare", seats.map((seat) => player(draft, game, seat))),
    h("div.doubled", { role: "status" }, draft.doubled.map(warning)),
    // A touch seats one of the most frequent players, and typing completes the name of any.
    draft.freeSeat !== null && suggestions(t("Players from earlier games"), draft.absent, offer),
    completions("known-names", draft.absent),
    seats.length < draft.most && button(t("Add a player"), () => draft.add(), { icon: "plus" }),
    h("small.soft", t("The first player starts."), " ", aboutBots),
  );
}

function player(draft, game, seat) {
  const { length } = draft.seats;
  const box = h("input", {
    ...NAME_BOX,
    value: draft.seats[seat].name,
    placeholder: draft.standIn(seat),
    list: draft.known.length > 0 && "known-names",
    "aria-label": t("Name of player {number}", { number: seat + 1 }),
    oninput: (event) => draft.edit(seat, { name: event.target.value }),
  });
  const label = t("Remove {player}", { player: draft.names[seat] });
  // The next seat moves up to the same place, and must not take the second touch of a double one.
  const remove = length > draft.least && iconButton("close", label, () => draft.remove(seat), { key: `of ${length}` });
  return h("li.player", game.avatar(seat, draft.names), box, draft.allowsBots && whoPlays(draft, seat), remove);
}

function whoPlays(draft, seat) {
  const label = t("Who plays seat {number}", { number: seat + 1 });
  const bots = draft.entry.levels.map((level) => [level, `${t("Bot")}: ${levelName(level)}`]);
  const choose = (level) => draft.edit(seat, { bot: level || null });
  return select(label, [["", t("Person")], ...bots], draft.botAt(seat) ?? "", choose);
}
