// The seats of a game that is being set up.

import { get, ignoreRefusal } from "../lib/api.js";
import {
  button, card, h, iconButton, levelName, NAME_BOX, note, person, range, select, t, useLoad,
} from "../lib/ui.js";
import { completions, suggestions } from "./controls.js";

export function playersCard(draft, game) {
  const seats = range(draft.seats.length);
  const known = regulars(useLoad(() => get("/api/players").catch(ignoreRefusal))?.players ?? []);
  const absent = known.filter((name) => !draft.names.map(person).includes(person(name)));
  const warning = (name) =>
    note(
      "warn",
      t("More than one player is called {name}. Add a letter, so that you can tell whose turn it is.", { name }),
    );
  const seating = (name) => () => draft.edit(draft.freeSeat, { name, bot: null });
  const offer = (name) => ({ "aria-label": t("Seat {name}", { name }), onclick: seating(name) });
  const aboutBots = [
    draft.entry.levels.length > 0 && !draft.allowsBots && t("Bots cannot join this way of playing."),
    seats.some((seat) => draft.botAt(seat)) && t("The phone tells a bot’s move, and you carry it out."),
  ];
  return card(
    t("Who plays?"),
    h("ol.players.bare", seats.map((seat) => player(draft, game, seat, known))),
    h("div.doubled", { role: "status" }, shared(draft.names).map(warning)),
    // A touch seats one of the most frequent players, and typing completes the name of any.
    draft.freeSeat !== null && suggestions(t("Players from earlier games"), absent, offer),
    completions("known-names", absent),
    seats.length < draft.most && button(t("Add a player"), () => draft.edit(draft.seats.length), { icon: "plus" }),
    h("small.soft", t("The first player starts."), " ", aboutBots),
  );
}

function player(draft, game, seat, known) {
  const { length } = draft.seats;
  const box = h("input", {
    ...NAME_BOX,
    value: draft.seats[seat].name,
    placeholder: draft.standIn(seat),
    list: known.length > 0 && "known-names",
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

/** The first spelling of each name that several have. */
function shared(names) {
  const people = names.map(person);
  return names.filter((_, at) => people.indexOf(people[at]) === at && people.lastIndexOf(people[at]) > at);
}

/** Of the statistics' rows, one name for each person, those with the most plays first. */
function regulars(rows) {
  const found = new Map();
  for (const { player, plays } of rows) {
    const { name = player, total = 0 } = found.get(person(player)) ?? {};
    found.set(person(player), { name, total: total + plays });
  }
  return [...found.values()].sort((one, other) => other.total - one.total).map(({ name }) => name);
}
