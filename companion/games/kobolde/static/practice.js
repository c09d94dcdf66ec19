// Our own practice board, for playing on a screen. It is not the board in the box.

const RING = [1, 2, 3, 4, 8, 12, 16, 15, 14, 13, 9, 5];

export const PRACTICE_PATHS = [
  ...[6, 7, 10, 11].map((section) => [0, section]),
  ...RING.map((section, index) => [section, RING[(index + 1) % RING.length]]),
  ...[
    [6, 7],
    [7, 11],
    [11, 10],
    [10, 6],
    [2, 6],
    [7, 8],
    [11, 15],
    [9, 10],
  ],
];

export const isPractice = (view) => JSON.stringify(view.options.paths) === JSON.stringify(PRACTICE_PATHS);
