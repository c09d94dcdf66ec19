// Who a typed name stands for, by the same rule as in the statistics.

/** Two names are one person's if these agree: case, spacing and what cannot be seen do not count. */
export const person = (name) =>
  name
    .replace(/[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]|(?!\s)\p{Cc}/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .toUpperCase()
    .replace(/\s+/g, " ")
    .trim();

/** The first spelling of each name that several have. */
export function shared(names) {
  const people = names.map(person);
  return names.filter((_, at) => people.indexOf(people[at]) === at && people.lastIndexOf(people[at]) > at);
}

/** Of the statistics' rows, one name for each person, those with the most plays first. */
export function regulars(rows) {
  const found = new Map();
  for (const { player, plays } of rows) {
    const { name = player, total = 0 } = found.get(person(player)) ?? {};
    found.set(person(player), { name, total: total + plays });
  }
  return [...found.values()].sort((one, other) => other.total - one.total).map(({ name }) => name);
}
