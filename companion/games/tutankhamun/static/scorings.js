// The points: each scoring and its reasons, the countdown, and who would score each kind now.

import { sentences } from "/static/lib/api.js";
import { group, h, iconButton, image, placesWhere, range, seatClass, t, tn } from "/static/lib/ui.js";
import { pictured, trumpsOf, valueOf } from "./look.js";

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

const [HEIGHT, LEFT, TOP, BOTTOM, PAWN] = [170, 26, 16, 14, 22];

/** A seat's pawn in a chart, by its left edge and its middle. */
export const chartPawn = (seat, x, y) =>
  h("use", { href: `#pawn-${seat}`, class: seatClass(seat), x, y: y - PAWN / 2, width: PAWN, height: PAWN });

/** A chart of the scores on their way down to zero. */
export function countdown({ countdown: past, scores, players, options }, width = 330) {
  const steps = past.length > 1 ? past : [scores, scores];
  const start = options.start_score;
  const levelWith = (seat) => placesWhere(scores, (score) => score === scores[seat]);
  const seats = range(players.length);
  const right = width - PAWN - Math.max(...seats.map((seat) => levelWith(seat).length)) * (PAWN / 2);
  const x = (step) => LEFT + (step / (steps.length - 1)) * (right - LEFT);
  const y = (score) => TOP + (1 - score / start) * (HEIGHT - TOP - BOTTOM);
  const rule = (score) => [
    h("line", { x1: LEFT, x2: width - 6, y1: y(score), y2: y(score), class: !score && "goal" }),
    h("text", { x: LEFT - 6, y: y(score) + 4 }, score),
  ];
  const trace = (seat) => {
    // Lines that would coincide run side by side.
    const apart = (seat - (players.length - 1) / 2) * 1.6;
    const points = steps.map((step, at) => `${x(at)},${y(step[seat]) + apart}`).join(" ");
    return h("polyline", { class: seatClass(seat), points });
  };
  const marker = (seat) => chartPawn(seat, right + (levelWith(seat).indexOf(seat) * PAWN) / 2, y(scores[seat]));
  const told = players.map((name, seat) => `${name}: ${[...new Set(steps.map((step) => step[seat]))].join(", ")}`);
  const lines = [[...new Set([start, Math.round(start / 2), 0])].map(rule), seats.map(trace), seats.map(marker)];
  const chart = image("svg", told.join("; "), { viewBox: `0 0 ${width} ${HEIGHT}` }, lines);
  return h("figure.card.countdown", h("figcaption", t("The countdown")), chart);
}

export function treasures(view, ui) {
  const kinds = ui.wide ? view.kinds : [...view.kinds].sort((one, other) => one.scored - other.scored);
  return h("ul.treasures.bare", kinds.map((kind) => treasure(kind, view, ui)));
}

function treasure({ tile, left, held, would_score: points, scored }, view, { game }) {
  const pips = h("span.pips", range(valueOf(tile)).map((index) => h("i", { class: index < left && "full" })));
  const status = scored ? t("scored") : [pips, h("span", tn("{n} left", "{n} left", left))];
  return h(
    "li.treasure",
    { key: tile, class: scored && "scored" },
    game.picture(tile),
    h("div.about", h("b.clip", game.name(tile)), h("small", status)),
    h("div.holders", held.map((count, seat) => count > 0 && holder(view, seat, count, points[seat], game))),
  );
}

function holder(view, seat, count, points, game) {
  const params = { player: view.players[seat], count, points };
  const label = points
    ? t("{player} holds {count}, and would score {points}", params)
    : t("{player} holds {count}", params);
  const prize = points > 0 && h("span.prize", `−${points}`);
  return image("span.holder", label, { class: seatClass(seat), title: label }, game.avatar(seat), h("b", count), prize);
}
