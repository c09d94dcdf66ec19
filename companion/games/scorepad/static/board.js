// The score pad on a phone: the paper, and the keypad below it.

import { button, control, figure, h, iconButton, note, sprite, t } from "/static/lib/ui.js";
import { askToEnd, openQuestion } from "./ending.js";
import { sameCell, useEntry } from "./entry.js";
import { Keypad } from "./keypad.js";
import { goal, rowName } from "./look.js";
import { Paper } from "./paper.js";
import { mendRules } from "./rules.js";
import { standing } from "./sides.js";
import { faultOf } from "./sums.js";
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
    button(t("Write {points}", { points }), () => entry.writeReturned()),
  ];
  const props = { key: `${round} ${seat} ${old}`, role: "alert" };
  return h("div.returned", props, note("warn", text, h("div.row.even", answers)));
}
