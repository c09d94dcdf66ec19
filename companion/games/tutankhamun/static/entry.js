// For a quick game in which no tiles are entered: who holds how many when a kind scores, and who was robbed.

import { h, patch } from "/static/lib/dom.js";
import { draft } from "/static/lib/drafts.js";
import { t } from "/static/lib/i18n.js";
import { sheet } from "/static/lib/sheet.js";
import { watch } from "/static/lib/state.js";
import { outbox } from "/static/lib/api.js";
import { button, menuRow, note, spinner, stepper } from "/static/lib/widgets.js";
import { IN_BOX } from "./look.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The sheet starts from the counts in `first`. It stays until they are saved, and they stay even if it is closed. */
export function askScoring(tile, view, { game, act }, first = {}) {
  const { body, close, closed } = sheet(t("Who holds how many: {tile}", { tile: game.name(tile) }));
  const known = view.kinds.find((kind) => kind.tile === tile).held;
  const lidsLeft = IN_BOX.lid - sum(view.scorings.flatMap((past) => past.lids));
  const maskLeft = view.scorings.every((past) => past.mask === null);
  const kept = draft(`tutankhamun.scoring.${tile}`, [view.id, known]);
  const { held = [...known], ...extras } = kept.get() ?? first;
  // Another scoring may have used them up since.
  const lids = extras.lids && sum(extras.lids) <= lidsLeft ? extras.lids : held.map(() => 0);
  let mask = maskLeft ? extras.mask : undefined;
  let sending = false;
  const edit = (change) => (value) => {
    change(value);
    kept.set({ held, lids, mask });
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
  const score = async () => {
    draw((sending = true));
    const saved = await act({ type: "score", tile, held, lids, mask }, { anyTurn: true });
    if (!saved) return draw((sending = false));
    kept.drop();
    close();
  };
  const draw = () =>
    patch(
      body,
      h("fieldset.counts", { disabled: sending }, view.players.map(row)),
      sending && outbox.stalled
        ? note("warn", spinner(t("The table does not answer. This phone keeps trying.")))
        : h("small.soft", t("Touch the mask or the lid beside whoever plays it.")),
      button(sending ? t("Waiting…") : t("Score it"), score, { class: "primary wide", disabled: sending }),
    );
  const open = new AbortController();
  watch(draw, open.signal);
  closed.then(() => open.abort());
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
  if (victim !== undefined) act({ type: "theft", victim }, { anyTurn: true });
}
