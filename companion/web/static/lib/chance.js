// Chance: for games that are played with no board, and for names that must not recur.

export const pick = (items) => items[Math.floor(Math.random() * items.length)];

export const shuffled = (items) =>
  items
    .map((item) => [Math.random(), item])
    .sort(([one], [other]) => one - other)
    .map(([, item]) => item);

/** Plain HTTP has no `crypto.randomUUID`. */
export const randomId = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
