// A square plan of the board, in hundredths: where the sections lie, and how each path finds its way between them.

import { h, range, same, sum } from "/static/lib/ui.js";

const OUTER = [1, 2, 3, 4, 8, 12, 16, 15, 14, 13, 9, 5];
const INNER = [6, 7, 11, 10];
const SPOKES = [[2, 6], [7, 8], [11, 15], [9, 10]];

export const CENTRE = 0;
/** The middle is wider, to leave room for the centre. */
const LANES = [11, 34.5, 65.5, 89];
/** Half a section, and half a path. */
const CLEARANCE = 9.2;
/** From the centre to three tracks that run side by side between the inner and the outer sections. */
const TRACKS = [27.25, 24.85, 29.65];

/** The least distance between two sections that the tray has placed, along one axis. */
const GAP = 17.5;

let surveyed = { key: null };

/** `places` are the tray's, in mm. Without them the sections lie in four rows. */
export function spot(number, places = []) {
  if (!places.length)
    return number === CENTRE ? [50, 50] : [LANES[(number - 1) % 4], LANES[Math.floor((number - 1) / 4)]];
  if (surveyed.key !== String(places)) surveyed = { key: String(places), spots: spaced(scaled(places)) };
  const { spots } = surveyed;
  const middle = (axis) => sum(spots.map((each) => each[axis])) / spots.length;
  return number === CENTRE ? [middle(0), middle(1)] : spots[number - 1];
}

function scaled(places) {
  const axes = [0, 1].map((axis) => places.map((place) => place[axis]));
  const widest = Math.max(1, ...axes.map((all) => Math.max(...all) - Math.min(...all)));
  const [x, y] = axes.map((all) => (Math.max(...all) + Math.min(...all)) / 2);
  const scale = (LANES[3] - LANES[0]) / widest;
  return places.map((place) => [50 + scale * (place[0] - x), 50 - scale * (place[1] - y)]);
}

/** Sections are drawn larger than life, so those that would overlap are nudged apart. */
function spaced(spots) {
  const inside = (value) => Math.min(LANES[3], Math.max(LANES[0], value));
  const pairs = spots.flatMap((one, index) => spots.slice(index + 1).map((other) => [one, other]));
  for (let round = 0; round < 30; round++)
    for (const [one, other] of pairs) {
      const axis = Number(Math.abs(other[1] - one[1]) > Math.abs(other[0] - one[0]));
      const apart = other[axis] - one[axis];
      const push = (Math.max(0, GAP - Math.abs(apart)) / 2) * (Math.sign(apart) || 1);
      [one[axis], other[axis]] = [inside(one[axis] - push), inside(other[axis] + push)];
    }
  return spots;
}

/** The style of what lies at a spot. */
export const positioned = ([x, y]) => ({ left: `${x}%`, top: `${y}%` });

/** That of what lies at a section, or in the centre. */
export const placed = (number, places) => positioned(spot(number, places));

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

function isClear([x1, y1], [x2, y2], others) {
  const steps = Math.ceil(distance([x1, y1], [x2, y2]));
  return range(steps).every((step) => {
    const [x, y] = [x1 + ((x2 - x1) * step) / steps, y1 + ((y2 - y1) * step) / steps];
    return others.every((other) => Math.max(Math.abs(other[0] - x), Math.abs(other[1] - y)) >= CLEARANCE);
  });
}

/** The points of the shortest way that touches no other section: straight, or along a track. */
function way(pair, track) {
  const [from, to] = pair.map((number) => spot(number));
  const others = range(17)
    .filter((number) => !pair.includes(number))
    .map((number) => spot(number));
  const bends = [-track, 0, track].flatMap((x) => [-track, 0, track].map((y) => [50 + x, 50 + y]));
  const ahead = new Set([to, ...bends]);
  const ways = [{ points: [from], length: 0 }];
  for (;;) {
    const { points, length } = ways.sort((one, other) => other.length - one.length).pop();
    const end = points.at(-1);
    if (end === to) return points;
    if (end !== from && !ahead.delete(end)) continue;
    for (const next of ahead)
      if (isClear(end, next, others))
        ways.push({ points: [...points, next], length: length + distance(end, next) });
  }
}

/** Each path has its own edge, so that two which cross are seen not to meet. Those of `chosen` lie on top. */
export function trails(paths, chosen, places = []) {
  let detours = 0;
  const trail = (pair) => {
    const points = places.length
      ? pair.map((number) => spot(number, places))
      : way(pair, TRACKS[detours % TRACKS.length]);
    if (points.length > 2) detours += 1;
    const line = (layer) => h("polyline", { class: layer, points: points.join(" ") });
    return h("g.trail", { class: pair.includes(chosen) && "lit" }, line("edge"), line("face"));
  };
  const drawn = paths.map(trail);
  const layer = (lit) => drawn.filter((_, index) => paths[index].includes(chosen) === lit);
  return h("svg.paths", { viewBox: "0 0 100 100", "aria-hidden": true }, layer(false), layer(true));
}

const ring = (sections) => sections.map((section, index) => [section, sections[(index + 1) % sections.length]]);

/** Our own practice board, for playing on a screen. It is not the board in the box. */
export const PRACTICE_PATHS = [
  ...[6, 7, 10, 11].map((section) => [0, section]),
  ...ring(OUTER),
  ...ring(INNER),
  ...SPOKES,
];

export const isPractice = (view) => same(view.options.paths, PRACTICE_PATHS);
