// The owner's own board. A game's workshop-board.js has `editor(draft, change)` and `canSave(draft)`.

import { send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { draft as keptDraft } from "../lib/drafts.js";
import { t } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { button, heading } from "../lib/widgets.js";
import { offerBoard, outdated } from "../corrections/board.js";
import { live } from "./common/live.js";
import { catalogEntry, chooseGame } from "./games.js";

export async function show(root, place) {
  const chosen = await chooseGame(root, "board", t("Board"), place);
  if (!chosen) return;
  const { game, own } = chosen;
  const fixes = await game.module("corrections.js");
  const unsaved = keptDraft(`board.${game.id}`);
  await live(
    root,
    place.signal,
    () => catalogEntry(game.id),
    (entry, redraw) => {
      const saved = { ...entry.defaults[entry.players[0]], ...entry.board };
      const draft = { ...saved, ...unsaved.get() };
      const changed = JSON.stringify(draft) !== JSON.stringify(saved);
      const change = (options) => redraw(unsaved.set({ ...unsaved.get(), ...options }));
      async function save() {
        const options = unsaved.get();
        if (!(await send("PUT", `/api/boards/${game.id}`, options))) return;
        Object.assign(entry.board, options);
        if (JSON.stringify(unsaved.get()) === JSON.stringify(options)) redraw(unsaved.drop());
        toast(t("The board is saved for your next games."));
        if (outdated(entry, fixes).length) offerBoard(entry, fixes);
      }
      return [
        heading(t("Board"), "#/workshop"),
        !changed &&
          outdated(entry, fixes).length > 0 &&
          button(t("Use it in the game in play"), () => offerBoard(entry, fixes), { icon: "play" }),
        own.editor(draft, change),
        h(
          "div.footing.row.even",
          button(t("Discard"), () => redraw(unsaved.drop()), { disabled: !changed }),
          button(t("Save"), save, { class: "primary", disabled: !changed || !own.canSave(draft) }),
        ),
      ];
    },
  );
}
