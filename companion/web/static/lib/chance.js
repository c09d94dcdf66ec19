// For games that are played with no board.

export const pick = (items) => items[Math.floor(Math.random() * items.length)];

export const shuffled = (items) =>
  items
    .map((item) => [Math.random(), item])
    .sort(([one], [other]) => one - other)
    .map(([, item]) => item);
