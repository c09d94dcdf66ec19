// The coach's look back: how the chances went, and the moves that mattered.

import { words } from "/static/lib/api.js";
import { h, linkButton, meter, note, percent, range, seatClass, slider, sum, t, tn } from "/static/lib/ui.js";
import { pieceIn } from "./corrections.js";
import { chartPawn } from "./scorings.js";

const [WIDTH, HEIGHT, EDGE, FLAGS, FLAG_WIDTH] = [320, 176, 10, 26, 21];

export function review(analysis, ui) {
  if (!analysis.chances) return null;
  const { moments, lines } = analysis;
  if (!moments.length) return [chances(analysis, ui), note("good", words(lines.at(-1), ui.game.id))];
  return [
    chances(analysis, ui),
    h("h2", tn("{n} move that mattered", "{n} moves that mattered", moments.length)),
    moments.map((moment, index) => lesson(moment, index, analysis, ui)),
  ];
}

function chances(analysis, { game, lasting, setLasting }) {
  const { moves, players } = analysis;
  const at = lasting.at ?? analysis.moments[0]?.move ?? moves.length;
  const choose = (move) => setLasting({ at: Math.max(0, Math.min(moves.length, move)) });
  const title = at ? t("Move {number}", { number: at }) : t("At the start");
  const told = at ? words(moves[at - 1].words, game.id) : "";
  const share = (chance, seat) =>
    h("li", { class: seatClass(seat) }, game.avatar(seat), h("span.clip", players[seat]), h("b", percent(chance)));
  return h(
    "section.card.chances",
    h("h2", t("Chances of winning")),
    chart(analysis, at, choose),
    slider(t("The move shown"), `${title}. ${told}`, choose, { max: moves.length, value: at }),
    h("ul.odds.bare", analysis.chances[at].map(share)),
    h("p.worded", h("b", title), told && ` · ${told}`),
    h("small.soft", t("These are the coach’s estimates.")),
  );
}

/** The players' chances lie one below the other, and together fill the height. */
function chart({ chances: rows, moments }, at, choose) {
  const perMove = (WIDTH - 2 * EDGE) / (rows.length - 1);
  const x = (move) => EDGE + move * perMove;
  const top = (seat, row) => FLAGS + (sum(row.slice(0, seat)) / (sum(row) || 1)) * (HEIGHT - FLAGS);
  const border = (seat) => rows.map((row, move) => `${x(move)},${top(seat, row)}`);
  const band = (seat) =>
    h("polygon", { class: seatClass(seat), points: [...border(seat), ...border(seat + 1).reverse()].join(" ") });
  // A colour is always also a shape: each band begins with its pawn.
  const label = (seat) => chartPawn(seat, EDGE, (top(seat, rows[0]) + top(seat + 1, rows[0])) / 2);
  const upright = (move, kind) => h("line", { class: kind, x1: x(move), x2: x(move), y1: FLAGS, y2: HEIGHT });
  const heads = spread(moments.map(({ move }) => x(move)));
  const flag = ({ move }, index) =>
    h(
      "g.flag",
      upright(move),
      h("path", { d: `M${heads[index]} 16L${x(move)} ${FLAGS}` }),
      h("circle", { cx: heads[index], cy: 10, r: 9 }),
      h("text", { x: heads[index], y: 14 }, index + 1),
    );
  function point({ buttons, clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons) choose(Math.round((((clientX - left) / width) * WIDTH - EDGE) / perMove));
  }
  const seats = range(rows[0].length);
  return h(
    "svg.chance-chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true, onpointerdown: point, onpointermove: point },
    seats.map(band),
    seats.map(label),
    moments.map(flag),
    upright(at, "cursor-edge"),
    upright(at, "cursor"),
  );
}

/** Moves flags apart that would cover each other, and keeps them on the chart. */
function spread(places) {
  const order = [...places].sort((one, other) => one - other);
  const room = (index) => WIDTH - EDGE - (order.length - 1 - index) * FLAG_WIDTH;
  const moved = [];
  order.forEach((place, index) =>
    moved.push(Math.min(room(index), Math.max(place, (moved.at(-1) ?? -Infinity) + FLAG_WIDTH))),
  );
  return places.map((place) => moved[order.indexOf(place)]);
}

function lesson({ move, seat, played, better }, index, { moves, players }, { game, summary }) {
  const before = summary.played - moves.length + move - 1;
  const title = [h("span.lesson-number", index + 1), h("h3.grow", t("Move {number}", { number: move }))];
  return h(
    "section.card.lesson",
    h("div.row", title, game.avatar(seat), h("span.clip", players[seat])),
    option(t("Played"), "bad", played, game),
    option(t("Better"), "good", better, game),
    h("p.worded", words(better.reason, game.id)),
    linkButton(t("See it in the replay"), `#/history/${summary.id}/replay?at=${before}`, { icon: "history" }),
  );
}

function option(label, tone, { action, words: message, chance }, game) {
  const piece = pieceIn(action, message);
  const title = h("div.row", h("b.grow", label), h("b", percent(chance)));
  const about = h("div.grow", title, meter(chance), h("p.worded", words(message, game.id)));
  return h("div.weighed", { class: tone }, piece && game.picture(piece), about);
}
