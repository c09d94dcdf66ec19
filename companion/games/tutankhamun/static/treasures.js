// For each kind: how many are left, who holds how many, and who would score now.

import { h, range } from "/static/lib/dom.js";
import { t, tn } from "/static/lib/i18n.js";
import { seatClass } from "/static/lib/widgets.js";
import { valueOf } from "./look.js";

export function treasures(view, ui) {
  const kinds = ui.wide ? view.kinds : [...view.kinds].sort((one, other) => one.scored - other.scored);
  return h(
    "ul.treasures.bare",
    kinds.map((kind) => treasure(kind, view, ui)),
  );
}

const treasure = ({ tile, left, held, would_score: points, scored }, view, { game }) =>
  h(
    "li.treasure",
    { key: tile, class: scored && "scored" },
    game.picture(tile),
    h(
      "div.about",
      h("b.clip", game.name(tile)),
      scored
        ? h("small", t("scored"))
        : h("small", pips(left, valueOf(tile)), h("span", tn("{n} left", "{n} left", left))),
    ),
    h(
      "div.holders",
      held.map((count, seat) => count > 0 && holder(view, seat, count, points[seat], game)),
    ),
  );

const pips = (left, all) =>
  h(
    "span.pips",
    range(all).map((index) => h("i", { class: index < left && "full" })),
  );

function holder(view, seat, count, points, game) {
  const params = { player: view.players[seat], count, points };
  const label = points
    ? t("{player} holds {count}, and would score {points}", params)
    : t("{player} holds {count}", params);
  return h(
    "span.holder",
    { class: seatClass(seat), role: "img", "aria-label": label, title: label },
    game.avatar(seat),
    h("b", count),
    points > 0 && h("span.prize", `−${points}`),
  );
}
