// A scoring: who held how many, what they got, and why.

import { h, range } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { iconButton } from "/static/lib/widgets.js";
import { sentences } from "/static/lib/words.js";

/** Those that the last action brought about. They unfold line by line. */
export function freshScorings(view, ui) {
  const count = view.events.filter(({ code }) => code === "scored").length;
  if (!count || ui.turn.seen) return null;
  const close = () => ui.setTurn({ seen: true });
  return h(
    "div.papyrus.fresh",
    {
      key: `fresh ${view.played}`,
      class: view.answers.length > 0 && "brief",
      role: "group",
      "aria-label": t("Scoring"),
      tabindex: 0,
    },
    !ui.wide && iconButton("close", t("Close"), close),
    view.scorings.slice(-count).map((past) => scoring(past, view, ui)),
  );
}

export const pastScorings = (view, ui) =>
  view.scorings.length
    ? view.scorings.map((past) => h("div.papyrus", scoring(past, view, ui))).reverse()
    : h("p.soft.centred", t("A kind scores when its last tile leaves the path."));

const scoring = (past, view, { game }) =>
  h(
    "div.scoring",
    h(
      "p.scoring-title",
      game.picture(past.tile),
      h("span.clip", t("Scoring: {tile}", { tile: game.name(past.tile) })),
    ),
    standings(past, view, game),
    h("p.why", sentences(past.reasons, game.id)),
  );

/** A row for each player who has a stake, the best first. `points` are there once it is settled. */
export function standings({ tile, held, lids, mask, points }, view, game) {
  const stake = (seat) => [
    ...range(held[seat]).map(() => tile),
    ...(mask === seat ? ["mask"] : []),
    ...range(lids[seat]).map(() => "lid"),
  ];
  const rank = (seat) => 10 * (held[seat] + (mask === seat)) + lids[seat];
  const seats = range(held.length)
    .filter((seat) => stake(seat).length)
    .sort((one, other) => rank(other) - rank(one));
  const row = (seat, line) =>
    h(
      "li",
      { style: { "--line-number": line } },
      game.avatar(seat),
      h("span.clip", view.players[seat]),
      h(
        "span.stake",
        {
          role: "img",
          "aria-label": stake(seat)
            .map((piece) => game.name(piece))
            .join(", "),
        },
        stake(seat).map((piece) => game.picture(piece)),
      ),
      points && h("b.prize", { class: !points[seat] && "none" }, points[seat] ? `−${points[seat]}` : "0"),
    );
  return h("ol.standings.bare", seats.map(row));
}
