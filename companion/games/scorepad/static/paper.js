// The sheet itself: a column for each player, a row for each round, and the totals below.

import { sprite } from "/static/lib/assets.js";
import { h } from "/static/lib/dom.js";
import { useLayoutEffect, useRef } from "/static/lib/hooks.js";
import { t } from "/static/lib/i18n.js";
import { seatClass } from "/static/lib/widgets.js";
import { sameCell } from "./entry.js";
import { figure, hasPoints, valueOf } from "./sums.js";

/** Its length lets the style sheet fit it into a narrow column. */
const fitted = (value) => h("span.figure", { style: { "--letters": String(value).length } }, figure(value));

/** Brings the row that is being written into sight, and otherwise leaves the scrolling to the reader. */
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
  });
  return ref;
}

export function Paper({ entry }) {
  const ref = useFollowing(entry);
  const { view, ui, rows } = entry;
  const totals = view.players.map((_, seat) => rows.reduce((sum, row) => sum + row[seat], 0));
  const name = (player, seat) =>
    h("th", { scope: "col", class: seatClass(seat) }, ui.game.avatar(seat), h("span.clip", player));
  const total = (sum, seat) =>
    h(
      "td",
      { class: [seatClass(seat), ui.ahead.includes(seat) && "ahead"] },
      fitted(sum),
      ui.ahead.includes(seat) && [sprite("crown", "crown"), h("span.unseen", t("in the lead"))],
    );
  const row = (_, index) =>
    h(
      "tr",
      { class: index + 1 === entry.open && "open" },
      h("th", { scope: "row" }, h("span.number", index + 1)),
      view.players.map((_, seat) => cell(entry, { round: index + 1, seat })),
    );
  const { length } = view.players;
  return h(
    "measured-box.paper",
    { class: length > 6 && "crowded", style: { "--columns": length } },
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
    change && h("del.soft", figure(change.was ?? "–")),
    points === null ? isPast && h("span.soft", "–") : fitted(points),
  ];
  if (!entry.ui.act) return h("td", content);
  const where = { round, player: entry.view.players[seat] };
  const label =
    points === null
      ? t("{player}, round {round}: blank", where)
      : t("{player}, round {round}: {points}", { ...where, points: figure(points) });
  const props = { type: "button", "aria-label": label, "aria-current": isHere, onclick: () => entry.pick(place) };
  return h("td", { class: seatClass(seat) }, h("button.cell", props, content));
}
