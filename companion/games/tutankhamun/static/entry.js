// For a quick game in which no tiles are entered: who holds how many when a kind scores.

import { outbox } from "/static/lib/api.js";
import {
  button, control, h, note, replaced, sheet, spinner, stepper, sum, t, useDraft, useState, useTable,
} from "/static/lib/ui.js";
import { IN_BOX } from "./look.js";

/**
 * The sheet stays until the counts are saved, and they stay even if it is closed. With `saved` it starts from
 * those counts, and keeps no others.
 */
export const askScoring = (tile, view, { game, act }, saved) =>
  sheet(t("Who holds how many: {tile}", { tile: game.name(tile) }), (close) =>
    h(Counts, { tile, view, game, act, saved, close }),
  );

function Counts({ tile, view, game, act, saved, close }) {
  useTable();
  const known = view.kinds.find((kind) => kind.tile === tile).held;
  const [drafted, edited] = [useDraft(`tutankhamun.scoring.${tile}`, [view.id, known]), useState(saved)];
  const [entered = {}, enter] = saved ? edited : drafted;
  const [sending, setSending] = useState(false);
  // Another scoring may have used the lids or the mask since they were entered.
  const lidsLeft = IN_BOX.lid - sum(view.scorings.flatMap((past) => past.lids));
  const maskLeft = view.scorings.every((past) => past.mask === null);
  const held = entered.held ?? known;
  const lids = entered.lids && sum(entered.lids) <= lidsLeft ? entered.lids : held.map(() => 0);
  const mask = maskLeft ? entered.mask : undefined;
  const counts = { held, lids, mask };
  const put = (name, seat, count) => enter({ ...counts, [name]: replaced(counts[name], seat, count) });
  const toggle = (picture, label, on, flip) =>
    control("button.swatch.extra", label, flip, { "aria-pressed": on }, picture);
  function row(player, seat) {
    const flipMask = () => enter({ ...counts, mask: mask === seat ? undefined : seat });
    const flipLid = () => put("lids", seat, Number(!lids[seat] && sum(lids) < lidsLeft));
    const lid = [game.picture("lid"), lids[seat] > 1 && h("small", { "data-count": lids[seat] })];
    return h(
      "div.entry",
      game.avatar(seat),
      h("span.clip.grow", player),
      maskLeft && toggle(game.picture("mask"), t("{player} plays the mask", { player }), mask === seat, flipMask),
      lidsLeft > 0 && toggle(lid, t("{player} plays a lid", { player }), lids[seat] > 0, flipLid),
      stepper(player, held[seat], 0, held[seat] + IN_BOX[tile] - sum(held), (count) => put("held", seat, count)),
    );
  }
  // A second lid only ever answers a rival's.
  const mayAnswer = (seat) => lids[seat] > 1 || (lids[seat] > 0 && sum(lids) > 1 && sum(lids) < lidsLeft);
  const secondLid = (player, seat) =>
    mayAnswer(seat) &&
    toggle(game.avatar(seat), t("{player} plays a second lid", { player }), lids[seat] > 1, () =>
      put("lids", seat, lids[seat] > 1 ? 1 : 2),
    );
  const help = held.some((_, seat) => mayAnswer(seat))
    ? [h("small.soft.grow", t("Did one of them play a second lid?")), view.players.map(secondLid)]
    : h("small.soft", t("Touch the mask or the lid beside whoever plays it."));
  async function score() {
    setSending(true);
    if (!(await act({ type: "score", tile, ...counts }, { anyTurn: true }))) return setSending(false);
    enter(undefined);
    close();
  }
  return [
    h("fieldset.counts", { disabled: sending }, view.players.map(row), h("div.entry", help)),
    sending && outbox.stalled && note("warn", spinner(t("The table does not answer. This phone keeps trying."))),
    button(sending ? t("Waiting…") : t("Score it"), score, { class: "primary wide", disabled: sending }),
  ];
}
