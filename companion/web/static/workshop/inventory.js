// Which of a game's pieces have a tag.

import { send, words } from "../lib/api.js";
import { button, h, meter, sum, t, tn } from "../lib/ui.js";

/** `pieces` has for each kind its `piece`, its full `id`, the `need` and its `tags`. */
export function inventory(entry, allTags) {
  const pieces = Object.entries(entry.pieces).map(([piece, need]) => {
    const id = `${entry.id}/${piece}`;
    return { piece, id, need, tags: allTags.filter((tag) => tag.piece === id) };
  });
  const done = sum(pieces.map(({ tags, need }) => Math.min(tags.length, need)));
  return { pieces, done, total: sum(Object.values(entry.pieces)) };
}

let forgetting = false;

/** A double tap must not ask for the same tags twice. */
export async function forgetTags(tags) {
  if (forgetting) return;
  forgetting = true;
  try {
    for (const { uid } of tags) if (!(await send("DELETE", `/api/tags/${uid}`))) return;
  } finally {
    forgetting = false;
  }
}

/** Tags that were stored in a form that no reader gives. Their pieces look tagged, and never play. */
export function faultyTags(tags) {
  const faulty = tags.filter((tag) => tag.fault);
  if (!faulty.length) return null;
  return h(
    "section.card.stack.stranger",
    { key: "faulty" },
    h("h2", tn("{n} imported tag cannot play", "{n} imported tags cannot play", faulty.length)),
    h("p.worded", words(faulty[0].fault)),
    button(t("Forget these tags"), () => forgetTags(faulty), { class: "primary", icon: "trash" }),
  );
}

export function progress({ done, total }) {
  const text = tn("{done} of {n} piece tagged", "{done} of {n} pieces tagged", total, { done });
  return h("div.tally", meter(done / total, done === total && "good"), h("small.soft", text));
}
