// A chart of the scores on their way down to zero.

import { h, range } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { seatClass } from "/static/lib/widgets.js";

const [HEIGHT, LEFT, TOP, BOTTOM, PAWN] = [170, 26, 16, 14, 22];

export function countdown(view, width = 330) {
  const steps = view.countdown.length > 1 ? view.countdown : [view.scores, view.scores];
  const start = view.options.start_score;
  const crowd = Math.max(
    ...view.scores.map((score) => view.scores.filter((other) => other === score).length),
  );
  const right = width - PAWN - crowd * (PAWN / 2);
  const x = (step) => LEFT + (step / (steps.length - 1)) * (right - LEFT);
  const y = (score) => TOP + (1 - score / start) * (HEIGHT - TOP - BOTTOM);
  const rule = (score) => [
    h("line", { x1: LEFT, x2: width - 6, y1: y(score), y2: y(score), class: !score && "goal" }),
    h("text", { x: LEFT - 6, y: y(score) + 4 }, score),
  ];
  const trace = (seat) => {
    // Lines that would coincide run side by side.
    const apart = (seat - (view.players.length - 1) / 2) * 1.6;
    const points = steps.map((scores, step) => `${x(step)},${y(scores[seat]) + apart}`).join(" ");
    return h("polyline", { class: seatClass(seat), points });
  };
  const marker = (score, seat) => {
    const before = view.scores.slice(0, seat).filter((other) => other === score).length;
    const place = { x: right + (before * PAWN) / 2, y: y(score) - PAWN / 2, width: PAWN, height: PAWN };
    return h("use", { href: `#pawn-${seat}`, class: seatClass(seat), ...place });
  };
  const told = view.players.map(
    (name, seat) => `${name}: ${[...new Set(steps.map((scores) => scores[seat]))].join(", ")}`,
  );
  return h(
    "figure.card.countdown",
    h("figcaption", t("The countdown")),
    h(
      "svg",
      { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": told.join("; ") },
      [...new Set([start, Math.round(start / 2), 0])].map(rule),
      range(view.players.length).map(trace),
      view.scores.map(marker),
    ),
  );
}
