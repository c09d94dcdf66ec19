// Lists and plain values.

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Whether two values are the same as JSON. */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A copy of a list, with another item at one place. */
export const replaced = (items, place, item) => items.map((old, at) => (at === place ? item : old));

/** The places at which a list's items pass a test: the seats, in a list by seat. */
export const placesWhere = (items, test) => [...items.keys()].filter((place) => test(items[place]));

export const pick = (items) => items[Math.floor(Math.random() * items.length)];

export const shuffled = (items) =>
  items
    .map((item) => [Math.random(), item])
    .sort(([one], [other]) => one - other)
    .map(([, item]) => item);

/** Plain HTTP has no `crypto.randomUUID`. */
export const randomId = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");

/** Two names are one person's if these agree: case, spacing and what cannot be seen do not count. */
export const person = (name) =>
  name
    .replace(/[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]|(?!\s)\p{Cc}/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .toUpperCase()
    .replace(/\s+/g, " ")
    .trim();
