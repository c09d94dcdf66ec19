// A chart of the scores on their way down to zero.

import { h, image, placesWhere, range, seatClass, t } from "/static/lib/ui.js";

const [HEIGHT, LEFT, TOP, BOTTOM, PAWN] = [170, 26, 16, 14, 22];

/** A seat's pawn in a chart, by its left edge and its middle. */
export const chartPawn = (seat, x, y) =>
  h("use", { href: `#pawn-${seat}`, class: seatClass(seat), x, y: y - PAWN / 2, width: PAWN, height: PAWN });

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
