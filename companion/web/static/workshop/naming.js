// The owner's name and icon for a piece, so that the screen matches the box.

import { request } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { t } from "../lib/i18n.js";
import { sheet } from "../lib/sheet.js";
import { button, field } from "../lib/widgets.js";
import { form, pictureButton, submit } from "./common/parts.js";
import { catalogEntry } from "./games.js";

export const namingTitle = (piece, game) => (game.icons(piece).length ? t("Name and icon") : t("Name"));

export function nameAndIcon(piece, game) {
  const unsaved = draft(`name.${game.id}/${piece}`, game.owners(piece));
  let { name, icon } = unsaved.get() ?? game.owners(piece);
  const keep = () => unsaved.set({ name: entry.control.value, icon });
  const leave = () => close(unsaved.drop());
  const entry = field(t("Name"), { value: name ?? "", maxlength: 100, autocomplete: "off", oninput: keep });
  const icons = h("div.picture-grid", { role: "group", "aria-label": t("Icon") });
  function draw() {
    const current = icon ?? game.iconOf(piece);
    const choice = (id) =>
      pictureButton(game.picture(piece, id), game.iconName(id), () => draw(keep((icon = id))), {
        "aria-pressed": id === current,
      });
    entry.control.placeholder = game.look.name?.(piece, current, game) ?? piece;
    patch(icons, game.icons(piece).map(choice));
  }
  const put = (one, look) => request("PUT", `/api/names/${game.id}/${one}`, look);
  async function save() {
    const [twin, freed] = [await holderOf(icon, piece, game), game.iconOf(piece)];
    await put(piece, { name: entry.control.value.trim() || undefined, icon });
    // Two kinds with one picture could not be told apart, so they swap.
    if (twin) await put(twin, { ...game.owners(twin), icon: freed });
    leave();
  }
  const { close } = sheet(
    namingTitle(piece, game),
    form(
      save,
      [
        entry,
        game.icons(piece).length > 0 && [
          icons,
          h("small.soft", t("If another piece has that icon, the two swap.")),
        ],
      ],
      [button(t("Cancel"), leave), submit(t("Save"))],
    ),
  );
  draw();
}

/** Another piece that has this icon, and could have a different one. */
async function holderOf(icon, piece, game) {
  const others = Object.keys((await catalogEntry(game.id)).pieces).filter((other) => other !== piece);
  return others.find((other) => game.icons(other).includes(icon) && game.iconOf(other) === icon);
}
