// The owner's name and icon for a piece, so that the screen matches the box.

import { request } from "../lib/api.js";
import { field, Form, group, h, NAME_BOX, pictureButton, sheet, t, useDraft } from "../lib/ui.js";
import { catalogEntry } from "./games.js";

export const namingTitle = (piece, game) => (game.icons(piece).length ? t("Name and icon") : t("Name"));

export const nameAndIcon = (piece, game) => sheet(namingTitle(piece, game), (close) => h(Naming, { piece, game, close }));

function Naming({ piece, game, close }) {
  const [{ name = "", icon } = game.owners(piece), keep] = useDraft(`name.${game.id}/${piece}`, game.owners(piece));
  const current = icon ?? game.iconOf(piece);
  const put = (one, look) => request("PUT", `/api/names/${game.id}/${one}`, look);
  async function save() {
    const [holder, freed] = [await holderOf(icon, piece, game), game.iconOf(piece)];
    await put(piece, { name: name?.trim() || undefined, icon });
    // Two kinds with one picture could not be told apart, so they swap.
    if (holder) await put(holder, { ...game.owners(holder), icon: freed });
  }
  const choice = (id) =>
    pictureButton(game.picture(piece, id), game.iconName(id), () => keep({ name, icon: id }), { "aria-pressed": id === current });
  const placeholder = game.look.name?.(piece, current, game) ?? piece;
  const oninput = ({ target }) => keep({ name: target.value, icon });
  return h(Form, { save, close: () => close(keep(undefined)) }, [
    field(t("Name"), { ...NAME_BOX, value: name, placeholder, oninput }),
    game.icons(piece).length > 0 && [
      group("div.picture-grid", t("Icon"), game.icons(piece).map(choice)),
      h("small.soft", t("If another piece has that icon, the two swap.")),
    ],
  ]);
}

/** Another piece that has this icon, and could have a different one. */
async function holderOf(icon, piece, game) {
  const others = Object.keys((await catalogEntry(game.id)).pieces).filter((other) => other !== piece);
  return others.find((other) => game.icons(other).includes(icon) && game.iconOf(other) === icon);
}
