// The score pad on a phone: the paper, the keypad below it, and the game's end.

import { button, control, figure, h, iconButton, note, sheet, sprite, t, useState } from "/static/lib/ui.js";
import { sameCell, useEntry } from "./entry.js";
import { Keypad } from "./keypad.js";
import { goal, rowName } from "./look.js";
import { Paper } from "./paper.js";
import { mendRules } from "./rules.js";
import { faultOf, standing } from "./sums.js";
import "/static/play/measured.js";

/** A key means the same after another phone's move, so none is ever held back. */
export const STEADY = true;

/** The paper has the totals. A TV has room for those of eight twice, and is read from further off. */
export const showsScores = (view, ui) => !ui.wide || view.players.length > 8;

export const lead = (view, seat) =>
  Number(standing(view, view.rows).best.some(({ seats }) => seats.includes(seat)));

/** The standings after a round are on the paper. */
export const shows = () => true;

/** A change of a cell, which may be out of sight. Else the rules, and the title unless the phone's bar has it. */
export function subtitle({ options, played_title: title, players, rows, written, rewritten }, ui) {
  const change = rewritten.find((cell) => sameCell(written, cell));
  if (!change) return [...(title && !ui.act ? [title] : []), ...goal(options)].join(" · ");
  const { round, seat, was } = change;
  const points = `${figure(was)} → ${figure(rows[round - 1][seat])}`;
  return h("b", `${players[seat]}, ${rowName(options, round)}: ${points}`);
}

export function tool(view, ui) {
  const entry = useEntry(view, ui);
  if (!ui.act) return null;
  const label = view.over ? t("Name the winners") : t("End the game");
  const disabled = Boolean(faultOf(entry.cell?.text ?? ""));
  const face = [sprite("scorepad-flag", "icon"), !view.over && t("End")];
  return [
    iconButton("edit", t("Change the rules"), () => mendRules(view, ui), { class: "mend" }),
    control("button.button.finish", label, () => askToEnd(entry), { disabled }, face),
  ];
}

export function board(view, ui) {
  const entry = useEntry(view, ui);
  const { cell, open } = entry;
  const keys = {
    type: (text) => entry.type(text),
    enter: { label: cell?.round === open ? t("Next") : t("OK"), job: () => entry.enter() },
    close: open && {
      label: view.options.categories ? t("End the row") : t("End the round"),
      job: entry.isBegun && (() => entry.closeRound()),
    },
  };
  const keypad = () => h(Keypad, { cell: { ...cell, row: rowName(view.options, cell.round) }, game: ui.game, ...keys });
  return [h(Paper, { entry }), entry.returned && question(entry), cell && keypad(), openQuestion(entry)];
}

/** It lies over the paper, so that the keys stay where they are and no hurried finger answers it. */
function question(entry) {
  const { returned, view } = entry;
  const { round, seat } = returned;
  const [points, old] = [figure(returned.points), entry.at(returned)];
  const said = { player: view.players[seat], row: rowName(view.options, round), points };
  const text = h("p", t("{player}, {row}: your {points} did not count, since the game had moved on.", said));
  const answers = [
    button(old === null ? t("Leave it blank") : t("Keep {points}", { points: figure(old) }), () =>
      entry.forget(returned),
    ),
    button(t("Write {points}", { points }), () => entry.write(returned, { points: old, over: view.over })),
  ];
  const props = { key: `${round} ${seat} ${old}`, role: "alert" };
  return h("div.returned", props, note("warn", text, h("div.row.even", answers)));
}

/** The sides that the totals leave to choose from. None if they name a winner. */
function undecided(view, rows) {
  const { sides, best } = standing(view, rows);
  const isBlank = rows.flat().every((points) => points === null);
  if (isBlank || (sides.length === 1 && !view.options.target)) return { among: sides };
  return { among: best.length > 1 ? best : [], isTie: best.length > 1 };
}

/** Ends a game by hand, and names its winners where the totals do not. */
async function askToEnd(entry) {
  const { view } = entry;
  const label = view.over ? t("Save") : t("End the game");
  const choice = (close) => h(Winners, { view, rows: entry.withTyped, label, done: close, cancel: () => close() });
  const fields = await sheet(view.over ? t("Name the winners") : t("End the game?"), choice).closed;
  if (fields) entry.finish(fields);
}

/** For a game that its rules have ended with the question open. Until it is answered, a tie is a shared win. */
function openQuestion(entry) {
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
