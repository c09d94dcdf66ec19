// Our own practice board, for playing on a screen. It is not the board in the box.

import { same } from "/static/lib/ui.js";

const OUTER = [1, 2, 3, 4, 8, 12, 16, 15, 14, 13, 9, 5];
const INNER = [6, 7, 11, 10];
const SPOKES = [[2, 6], [7, 8], [11, 15], [9, 10]];

const ring = (sections) => sections.map((section, index) => [section, sections[(index + 1) % sections.length]]);

export const PRACTICE_PATHS = [
  ...[6, 7, 10, 11].map((section) => [0, section]),
  ...ring(OUTER),
  ...ring(INNER),
  ...SPOKES,
];

export const isPractice = (view) => same(view.options.paths, PRACTICE_PATHS);
