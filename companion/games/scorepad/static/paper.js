// The sheet itself: a column for each player, a row for each round, and the totals below.

import { sprite } from "/static/lib/assets.js";
import { h } from "/static/lib/dom.js";
import { useLayoutEffect, useRef } from "/static/lib/hooks.js";
import { figure, t } from "/static/lib/i18n.js";
import { seatClass } from "/static/lib/widgets.js";
import { sameCell } from "./entry.js";
import { rowName } from "./look.js";
import { standing } from "./sides.js";
import { hasPoints, valueOf } from "./sums.js";

/** Its length lets the style sheet fit it into a narrow column. */
const fitted = (value) => h("span.figure", { style: { "--letters": figure(value).length } }, figure(value));

/** Brings the cell that is being written into sight, and otherwise leaves the scrolling to the reader. */
function useFollowing({ view, cell, rows }) {
  const [ref, last] = [useRef(), useRef()];
  useLayoutEffect(() => {
    const scroll = ref.current;
    const now = JSON.stringify([view.id, rows.length, cell?.round, cell?.seat, cell?.text, scroll.clientHeight]);
    const { tHead, tBodies, tFoot } = scroll.firstChild;
    const row = tBodies[0].rows[(cell?.round ?? rows.length) - 1];
    if (last.current === now || !row) return;
    last.current = now;
    const least = row.offsetTop + row.offsetHeight + tFoot.offsetHeight - scroll.clientHeight;
    scroll.scrollTop = Math.min(Math.max(scroll.scrollTop, least), row.offsetTop - tHead.offsetHeight);
    const here = cell && row.cells[cell.seat + 1];
    if (here) scroll.scrollLeft = here.offsetLeft - (scroll.clientWidth + row.cells[0].offsetWidth - here.offsetWidth) / 2;
  });
  return ref;
}

export function Paper({ entry }) {
  const ref = useFollowing(entry);
  const { view, ui, rows } = entry;
  const { totals: sums, sides, best } = standing(view, rows);
  const isSettled = view.over && !ui.waiting.length;
  const totals = isSettled ? view.scores : sums;
  const leaders = best.length < sides.length ? best.flatMap(({ seats }) => seats) : [];
  const ahead = isSettled ? view.winners : (ui.waiting.filter(({ winners }) => winners).at(-1)?.winners ?? leaders);
  const { categories } = view.options;
  const name = (player, seat) =>
    h("th", { scope: "col", class: seatClass(seat) }, ui.game.avatar(seat), h("span.clip", player));
  const total = (sum, seat) =>
    h(
      "td",
      { class: [seatClass(seat), ahead.includes(seat) && "ahead"] },
      fitted(sum),
      ahead.includes(seat) && [sprite("crown", "crown"), h("span.unseen", t("in the lead"))],
    );
  const row = (_, index) =>
    h(
      "tr",
      { class: index + 1 === entry.open && "open" },
      h("th", { scope: "row" }, categories ? h("span.category", categories[index]) : h("span.number", index + 1)),
      view.players.map((_, seat) => cell(entry, { round: index + 1, seat })),
    );
  const { length } = view.players;
  const longest = Math.max(...totals.map((sum) => figure(sum).length));
  const team = ({ seats, names, total }) =>
    h(
      "li",
      { class: ahead.includes(seats[0]) && "ahead" },
      h("span.clip", names),
      seats.some((seat) => totals[seat] !== null) && h("b", figure(total)),
    );
  const paper = h(
    "measured-box.paper",
    { class: categories ? "named" : length > 6 && "crowded", style: { "--columns": length, "--longest": longest } },
    h(
      "div.scroll",
      { ref, tabindex: 0, role: "group", "aria-label": t("Scores") },
      h(
        "table",
        h("thead", h("tr", h("th", { scope: "col" }, h("span.unseen", t("Round"))), view.players.map(name))),
        h("tbody", rows.map(row)),
        h("tfoot", h("tr", h("th", { scope: "row" }, h("span.unseen", t("Total"))), totals.map(total))),
      ),
    ),
  );
  return [paper, view.teams && h("ul.sides.bare", sides.map(team))];
}

function cell(entry, place) {
  const { round, seat } = place;
  const [isHere, written] = [sameCell(entry.cell, place), entry.at(place)];
  // Typed points never hide those that another phone has written meanwhile.
  const isTyped = isHere && hasPoints(entry.cell.text) && entry.seen.points === written;
  const points = isTyped ? valueOf(entry.cell.text) : written;
  const isPast = round < (entry.open ?? Infinity);
  const change = entry.view.rewritten.find((each) => sameCell(each, place));
  const content = [
    change && h("del.soft", figure(change.was)),
    points === null ? isPast && h("span.soft", "–") : fitted(points),
  ];
  if (!entry.ui.act) return h("td", content);
  const { players, options } = entry.view;
  const label = `${players[seat]}, ${rowName(options, round)}: ${points === null ? t("blank") : figure(points)}`;
  const props = { type: "button", "aria-label": label, "aria-current": isHere, onclick: () => entry.pick(place) };
  return h("td", { class: seatClass(seat) }, h("button.cell", props, content));
}
