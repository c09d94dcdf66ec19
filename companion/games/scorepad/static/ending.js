// Ending a game by hand, and naming its winners where the totals do not.

import { button, h, sheet, t, useState } from "/static/lib/ui.js";
import { standing } from "./sides.js";

/** The sides that the totals leave to choose from. None if they name a winner. */
function undecided(view, rows) {
  const { sides, best } = standing(view, rows);
  const isBlank = rows.flat().every((points) => points === null);
  if (isBlank || (sides.length === 1 && !view.options.target)) return { among: sides };
  return { among: best.length > 1 ? best : [], isTie: best.length > 1 };
}

export async function askToEnd(entry) {
  const { view } = entry;
  const label = view.over ? t("Save") : t("End the game");
  const choice = (close) => h(Winners, { view, rows: entry.withTyped, label, done: close, cancel: () => close() });
  const fields = await sheet(view.over ? t("Name the winners") : t("End the game?"), choice).closed;
  if (fields) entry.finish(fields);
}

/** For a game that its rules have ended with the question open. Until it is answered, a tie is a shared win. */
export function openQuestion(entry) {
  const { view, rows, ui } = entry;
  const { among, isTie } = undecided(view, rows);
  const isAnswered = view.named || ui.waiting.some(({ type }) => type === "finish");
  if (!view.over || !ui.act || entry.cell || isAnswered || !(isTie || (among.length && view.teams))) return null;
  const done = (fields) => entry.finish(fields);
  return h("div.card.stack.deciding", h(Winners, { view, rows, label: t("Save"), done }));
}

/** `done` gets the fields of `finish`. With nothing chosen, the totals decide. */
function Winners({ view, rows, label, done, cancel }) {
  const [winners, choose] = useState(view.named ? view.winners : undefined);
  const [showsAll, showAll] = useState(view.over && Boolean(cancel));
  const [{ sides }, open] = [standing(view, rows), undecided(view, rows)];
  const [among, isTie] = showsAll ? [sides, false] : [open.among, open.isTie];
  const choice = (text, isChosen, next) =>
    button(text, () => choose(next), { "aria-pressed": isChosen, class: isChosen && "primary" });
  function side({ seats, names }) {
    const [isChosen, others] = [winners?.includes(seats[0]), winners?.filter((seat) => !seats.includes(seat)) ?? []];
    const next = isChosen ? (others.length ? others : undefined) : [...others, ...seats];
    return choice(sides.length > 1 ? names : t("Won"), Boolean(isChosen), next);
  }
  const isLost = winners?.length === 0;
  const nobody = choice(sides.length > 1 ? t("Nobody") : t("Lost"), isLost, isLost ? undefined : []);
  const plain = among.length ? t("Who won?") : t("The totals count as they stand.");
  const save = () => done({ winners, ...(winners && isTie && { tie_break: true }) });
  return [
    h("p", isTie ? t("It is a tie. Choose who won, or the win is shared.") : plain),
    among.length > 0 && h("div.choices", among.map(side), !isTie && nobody),
    cancel && among.length < sides.length && button(t("Name the winners"), () => showAll(true), { class: "quiet" }),
    h(
      "div.row.even",
      cancel && button(t("Cancel"), cancel),
      button(label, save, { class: "primary", disabled: !cancel && !winners }),
    ),
  ];
}
