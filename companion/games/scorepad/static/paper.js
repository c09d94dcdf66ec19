// The sheet itself: a column for each player, a row for each round, and the totals below.

import { figure, group, h, range, seatClass, sprite, t, useLayoutEffect, useRef } from "/static/lib/ui.js";
import { sameCell } from "./entry.js";
import { rowName } from "./look.js";
import { hasPoints, standing, valueOf } from "./sums.js";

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
  const name = (player, seat) =>
    h("th", { scope: "col", class: seatClass(seat) }, ui.game.avatar(seat), h("span.clip", player));
  function total(points, seat) {
    const crown = ahead.includes(seat) && [sprite("crown", "crown"), h("span.unseen", t("in the lead"))];
    return h("td", { class: [seatClass(seat), crown && "ahead"] }, fitted(points), crown);
  }
  function team({ seats, names, total }) {
    const points = seats.some((seat) => totals[seat] !== null) && h("b", figure(total));
    return h("li", { class: ahead.includes(seats[0]) && "ahead" }, h("span.clip", names), points);
  }
  const grid = h(
    "table",
    h("thead", h("tr", h("th", { scope: "col" }, h("span.unseen", t("Round"))), view.players.map(name))),
    h("tbody", range(rows.length, 1).map((round) => row(entry, round))),
    h("tfoot", h("tr", h("th", { scope: "row" }, h("span.unseen", t("Total"))), totals.map(total))),
  );
  const style = { "--columns": totals.length, "--longest": Math.max(...totals.map((points) => figure(points).length)) };
  const look = { class: view.options.categories ? "named" : totals.length > 6 && "crowded", style };
  return [
    h("measured-box.paper", look, group("div.scroll", t("Scores"), { ref, tabindex: 0 }, grid)),
    view.teams && h("ul.sides.bare", sides.map(team)),
  ];
}

function row(entry, round) {
  const { players, options } = entry.view;
  const name = options.categories ? h("span.category", options.categories[round - 1]) : h("span.number", round);
  const cells = players.map((_, seat) => cell(entry, { round, seat }));
  return h("tr", { class: round === entry.open && "open" }, h("th", { scope: "row" }, name), cells);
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
  const props = { "aria-label": label, "aria-current": isHere, onclick: () => entry.pick(place) };
  return h("td", { class: seatClass(seat) }, h("button.cell", props, content));
}
