// For a quick game in which no tiles are entered: who holds how many when a kind scores, and who was robbed.

import { h, patch } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { sheet } from "/static/lib/sheet.js";
import { button, menuRow, stepper } from "/static/lib/widgets.js";
import { IN_BOX } from "./look.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function askScoring(tile, view, { game, act }) {
  const { body, close } = sheet(t("Who holds how many: {tile}", { tile: game.name(tile) }));
  const held = [...view.kinds.find((kind) => kind.tile === tile).held];
  const lids = held.map(() => 0);
  const lidsLeft = IN_BOX.lid - sum(view.scorings.flatMap((past) => past.lids));
  const maskLeft = view.scorings.every((past) => past.mask === null);
  let mask;
  const edit = (change) => (value) => {
    change(value);
    draw();
  };
  const extra = (piece, label, count, change) =>
    h(
      "button.swatch.extra",
      { type: "button", "aria-label": label, "aria-pressed": count > 0, onclick: edit(change) },
      game.picture(piece),
      count > 1 && h("small", { "data-count": count }),
    );
  const row = (player, seat) =>
    h(
      "div.entry",
      game.avatar(seat),
      h("span.clip.grow", player),
      maskLeft &&
        extra(
          "mask",
          t("{player} plays the mask", { player }),
          Number(mask === seat),
          () => (mask = mask === seat ? undefined : seat),
        ),
      lidsLeft > 0 &&
        extra(
          "lid",
          t("{player} plays a lid", { player }),
          lids[seat],
          () => (lids[seat] = sum(lids) < lidsLeft ? lids[seat] + 1 : 0),
        ),
      stepper(
        player,
        held[seat],
        0,
        held[seat] + IN_BOX[tile] - sum(held),
        edit((count) => (held[seat] = count)),
      ),
    );
  const score = () => {
    close();
    act({ type: "score", tile, held, lids, mask });
  };
  const draw = () =>
    patch(
      body,
      h("div", view.players.map(row)),
      h("small.soft", t("Touch the mask or the lid beside whoever plays it.")),
      button(t("Score it"), score, { class: "primary wide" }),
    );
  draw();
}

export async function askVictim(view, { game, act }) {
  const { close, closed } = sheet(
    t("Who was robbed?"),
    h(
      "div.menu",
      view.players.map((name, seat) => menuRow(game.avatar(seat), name, () => close(seat))),
    ),
  );
  const victim = await closed;
  if (victim !== undefined) act({ type: "theft", victim });
}
