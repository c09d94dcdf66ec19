// A scoring: who held how many, what they got, and why.

import { sentences } from "/static/lib/api.js";
import { group, h, iconButton, placesWhere, t } from "/static/lib/ui.js";
import { pictured, trumpsOf } from "./look.js";

/** Those that the last action brought about. They unfold line by line. */
export function freshScorings(view, ui) {
  const count = view.events.filter(({ code }) => code === "scored").length;
  if (!count || ui.turn.seen) return null;
  const props = { key: `fresh ${view.played}`, class: view.answers.length > 0 && "brief", tabindex: 0 };
  const close = !ui.wide && iconButton("close", t("Close"), () => ui.setTurn({ seen: true }));
  const fresh = view.scorings.slice(-count).map((past) => scoring(past, view, ui));
  return group("div.papyrus.fresh", t("Scoring"), props, close, fresh);
}

export const pastScorings = (view, ui) =>
  view.scorings.length
    ? view.scorings.map((past) => h("div.papyrus", scoring(past, view, ui))).reverse()
    : h("p.soft.centred", t("A kind scores when its last tile leaves the path."));

function scoring(past, view, { game }) {
  const title = [game.picture(past.tile), h("span.clip", t("Scoring: {tile}", { tile: game.name(past.tile) }))];
  const why = h("p.why", sentences(past.reasons, game.id));
  return h("div.scoring", h("p.scoring-title", title), standings(past, view, game), why);
}

/** A row for each player who has a stake, the best first. `points` are there once it is settled. */
export function standings({ tile, held, lids, mask, points }, view, game) {
  const stakes = held.map((count, seat) => [...Array(count).fill(tile), ...trumpsOf({ mask, lids }, seat)]);
  const rank = (seat) => 10 * (held[seat] + (mask === seat)) + lids[seat];
  const seats = placesWhere(stakes, (stake) => stake.length).sort((one, other) => rank(other) - rank(one));
  const row = (seat, line) =>
    h(
      "li",
      { style: { "--line-number": line } },
      game.avatar(seat),
      h("span.clip", view.players[seat]),
      pictured("span.stake", stakes[seat], game),
      points && h("b.prize", { class: !points[seat] && "none" }, points[seat] ? `−${points[seat]}` : "0"),
    );
  return h("ol.standings.bare", seats.map(row));
}
