// The owner's name and icon for a piece, so that the screen matches the box.

import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { useDraft } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { sheet } from "../lib/sheet.js";
import { button, field } from "../lib/widgets.js";
import { form, pictureButton, submit } from "./common/parts.js";
import { catalogEntry } from "./games.js";

export const namingTitle = (piece, game) => (game.icons(piece).length ? t("Name and icon") : t("Name"));

export const nameAndIcon = (piece, game) => sheet(namingTitle(piece, game), (close) => h(Naming, { piece, game, close }));

function Naming({ piece, game, close }) {
  const [{ name = "", icon } = game.owners(piece), keep] = useDraft(`name.${game.id}/${piece}`, game.owners(piece));
  const current = icon ?? game.iconOf(piece);
  const leave = () => close(keep(undefined));
  const put = (one, look) => request("PUT", `/api/names/${game.id}/${one}`, look);
  async function save() {
    const [holder, freed] = [await holderOf(icon, piece, game), game.iconOf(piece)];
    await put(piece, { name: name?.trim() || undefined, icon });
    // Two kinds with one picture could not be told apart, so they swap.
    if (holder) await put(holder, { ...game.owners(holder), icon: freed });
    leave();
  }
  const choice = (id) =>
    pictureButton(game.picture(piece, id), game.iconName(id), () => keep({ name, icon: id }), { "aria-pressed": id === current });
  const content = [
    field(t("Name"), {
      value: name,
      placeholder: game.look.name?.(piece, current, game) ?? piece,
      maxlength: 100,
      autocomplete: "off",
      oninput: (event) => keep({ name: event.target.value, icon }),
    }),
    game.icons(piece).length > 0 && [
      h("div.picture-grid", { role: "group", "aria-label": t("Icon") }, game.icons(piece).map(choice)),
      h("small.soft", t("If another piece has that icon, the two swap.")),
    ],
  ];
  return form(save, content, [button(t("Cancel"), leave), submit(t("Save"))]);
}

/** Another piece that has this icon, and could have a different one. */
async function holderOf(icon, piece, game) {
  const others = Object.keys((await catalogEntry(game.id)).pieces).filter((other) => other !== piece);
  return others.find((other) => game.icons(other).includes(icon) && game.iconOf(other) === icon);
}
