// For each kind: how many are left, who holds how many, and who would score now.

import { h, image, range, seatClass, t, tn } from "/static/lib/ui.js";
import { valueOf } from "./look.js";

export function treasures(view, ui) {
  const kinds = ui.wide ? view.kinds : [...view.kinds].sort((one, other) => one.scored - other.scored);
  return h("ul.treasures.bare", kinds.map((kind) => treasure(kind, view, ui)));
}

function treasure({ tile, left, held, would_score: points, scored }, view, { game }) {
  const pips = h("span.pips", range(valueOf(tile)).map((index) => h("i", { class: index < left && "full" })));
  const status = scored ? t("scored") : [pips, h("span", tn("{n} left", "{n} left", left))];
  return h(
    "li.treasure",
    { key: tile, class: scored && "scored" },
    game.picture(tile),
    h("div.about", h("b.clip", game.name(tile)), h("small", status)),
    h("div.holders", held.map((count, seat) => count > 0 && holder(view, seat, count, points[seat], game))),
  );
}

function holder(view, seat, count, points, game) {
  const params = { player: view.players[seat], count, points };
  const label = points
    ? t("{player} holds {count}, and would score {points}", params)
    : t("{player} holds {count}", params);
  const prize = points > 0 && h("span.prize", `−${points}`);
  return image("span.holder", label, { class: seatClass(seat), title: label }, game.avatar(seat), h("b", count), prize);
}
