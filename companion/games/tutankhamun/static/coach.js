// The coach's look back: how the chances went, and the moves that mattered.

import { h, range } from "/static/lib/dom.js";
import { t, tn } from "/static/lib/i18n.js";
import { linkButton, note, seatClass } from "/static/lib/widgets.js";
import { words } from "/static/lib/words.js";
import { meter, percent } from "/static/workshop/common/parts.js";
import { pieceIn } from "./corrections.js";

const [WIDTH, HEIGHT, EDGE, FLAGS, FLAG_WIDTH] = [320, 176, 10, 26, 21];

export function review(analysis, ui) {
  if (!analysis.chances) return null;
  const { moments } = analysis;
  return [
    chances(analysis, ui),
    moments.length
      ? [
          h("h2", tn("{n} move that mattered", "{n} moves that mattered", moments.length)),
          moments.map((moment, index) => lesson(moment, index, analysis, ui)),
        ]
      : note("good", words(analysis.lines.at(-1), ui.game.id)),
  ];
}

function chances(analysis, { game, lasting, setLasting }) {
  const { moves, players } = analysis;
  const at = lasting.at ?? analysis.moments[0]?.move ?? moves.length;
  const choose = (move) => setLasting({ at: Math.max(0, Math.min(moves.length, move)) });
  const title = at ? t("Move {number}", { number: at }) : t("At the start");
  const told = at ? words(moves[at - 1].words, game.id) : "";
  const share = (name, seat) =>
    h(
      "li",
      { class: seatClass(seat) },
      game.avatar(seat),
      h("span.clip", name),
      h("b", percent(analysis.chances[at][seat])),
    );
  const slider = {
    type: "range",
    min: 0,
    max: moves.length,
    value: at,
    "aria-label": t("The move shown"),
    "aria-valuetext": `${title}. ${told}`,
  };
  return h(
    "section.card.chances",
    h("h2", t("Chances of winning")),
    chart(analysis, at, choose),
    h("input", { ...slider, oninput: (event) => choose(event.target.valueAsNumber) }),
    h("ul.odds.bare", players.map(share)),
    h("p.worded", h("b", title), told && ` · ${told}`),
    h("small.soft", t("These are the coach’s estimates.")),
  );
}

/** The players' chances lie one below the other, and together fill the height. */
function chart({ chances: rows, moments, players }, at, choose) {
  const x = (move) => EDGE + (move / (rows.length - 1)) * (WIDTH - 2 * EDGE);
  const sum = (row) => row.reduce((total, chance) => total + chance, 0);
  const border = (seats) =>
    rows.map(
      (row, move) => `${x(move)},${FLAGS + (sum(row.slice(0, seats)) / (sum(row) || 1)) * (HEIGHT - FLAGS)}`,
    );
  const band = (seat) =>
    h("polygon", {
      class: seatClass(seat),
      points: [...border(seat), ...border(seat + 1).reverse()].join(" "),
    });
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
  // A colour is always also a shape: each band begins with its pawn.
  const pawn = (chance, seat) => {
    const middle = FLAGS + (sum(rows[0].slice(0, seat)) + chance / 2) * (HEIGHT - FLAGS);
    return h("use", {
      href: `#pawn-${seat}`,
      class: seatClass(seat),
      x: EDGE,
      y: middle - 11,
      width: 22,
      height: 22,
    });
  };
  const point = ({ buttons, clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons)
      choose(
        Math.round(((((clientX - left) / width) * WIDTH - EDGE) / (WIDTH - 2 * EDGE)) * (rows.length - 1)),
      );
  };
  return h(
    "svg.chance-chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true, onpointerdown: point, onpointermove: point },
    range(players.length).map(band),
    rows[0].map(pawn),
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
  return h(
    "section.card.lesson",
    h(
      "div.row",
      h("span.lesson-number", index + 1),
      h("h3.grow", t("Move {number}", { number: move })),
      game.avatar(seat),
      h("span.clip", players[seat]),
    ),
    option(t("Played"), "bad", played, game),
    option(t("Better"), "good", better, game),
    h("p.worded", words(better.reason, game.id)),
    linkButton(t("See it in the replay"), `#/history/${summary.id}/replay?at=${before}`, { icon: "history" }),
  );
}

function option(label, tone, { action, words: message, chance }, game) {
  const piece = pieceIn(action, message);
  return h(
    "div.weighed",
    { class: tone },
    piece && game.picture(piece),
    h(
      "div.grow",
      h("div.row", h("b.grow", label), h("b", percent(chance))),
      meter(chance),
      h("p.worded", words(message, game.id)),
    ),
  );
}
