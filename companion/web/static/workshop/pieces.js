// One game's pieces. While a task waits for their tags, its guide takes their place.

import { get } from "../lib/api.js";
import { icon } from "../lib/assets.js";
import { h } from "../lib/dom.js";
import { wear } from "../lib/games.js";
import { live, useEffect } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { confirmed, sheet } from "../lib/sheet.js";
import { table } from "../lib/state.js";
import { button, heading, menuRow, note } from "../lib/widgets.js";
import { enrolment, replacement } from "./guides.js";
import { faultyTags, forgetTags, inventory, progress } from "./inventory.js";
import { nameAndIcon, namingTitle } from "./naming.js";
import { replaceAwaited, replaceSticker } from "./replace.js";
import { begin, readerMissing, running } from "./task.js";

/** `page` may say where the arrow leads `back`, give a `lead` to the pieces, and draw what comes `first`. */
export function piecesScreen(entry, game, signal, page = {}) {
  if (!signal.aborted) wear(game.id);
  return live(
    () => get("/api/tags"),
    ({ tags }) => {
      useEffect(() => void replaceAwaited(game, signal), []);
      const stock = inventory(entry, tags);
      const task = running("enrol") ?? running("replace");
      const kind = stock.pieces.find(({ id }) => id === task?.piece);
      const guide = kind && (task.task === "enrol" ? enrolment : replacement);
      return [
        heading(game.title, table.state.checklist ? "#/" : (page.back ?? "#/workshop/tags")),
        !("bridge" in table.state.parts) && readerMissing(),
        faultyTags(stock.pieces.flatMap((each) => each.tags)),
        guide ? guide(task, kind.piece, game, stock.pieces[0].piece) : overview(stock, game, signal, page),
      ];
    },
  );
}

function overview(stock, game, signal, page) {
  const enrol = (fresh) => begin({ task: "enrol", game: game.id, fresh }, signal);
  async function startOver() {
    const text = t("All these tags are forgotten, and you tap them anew. Names and icons stay.");
    if (await confirmed(t("Enrol everything again?"), text, t("Forget the tags"))) enrol(true);
  }
  return [
    page.first?.(),
    h(
      "div.card.stack",
      { key: "progress" },
      progress(stock),
      stock.done < stock.total
        ? button(stock.done ? t("Go on enrolling") : t("Start enrolling"), () => enrol(false), {
            class: "primary wide",
            icon: "tag",
          })
        : note("good", t("Every piece has its tag.")),
    ),
    h("p.lead-in", page.lead ?? t("Touch a piece to match it to your box, or to replace a lost sticker.")),
    h(
      "div.kinds",
      stock.pieces.map((kind) => kindButton(kind, game, signal)),
    ),
    stock.done > 0 && button(t("Enrol everything again"), startOver, { class: "danger" }),
  ];
}

function kindButton(kind, game, signal) {
  const { piece, need, tags } = kind;
  const complete = tags.length >= need;
  return h(
    "button.kind",
    { type: "button", onclick: () => offer(kind, game, signal) },
    game.picture(piece),
    h("span.kind-name", game.name(piece)),
    h(
      "span.badge",
      { class: complete && "good" },
      complete && icon("check"),
      `${Math.min(tags.length, need)}/${need}`,
    ),
  );
}

function offer(kind, game, signal) {
  const { piece, need, tags } = kind;
  const row = (name, label, job) => menuRow(name, label, () => job(close()));
  const replaces = tags.length >= need || tags.some((tag) => tag.laid);
  const { close } = sheet(
    game.name(piece),
    h("div.showpiece", game.picture(piece)),
    h(
      "div.card.menu",
      game.canName(piece) && row("edit", namingTitle(piece, game), () => nameAndIcon(piece, game)),
      row("tag", replaces ? t("Replace a lost sticker") : t("Give it a sticker"), () => replaceSticker(kind, game, signal)),
      tags.length > 0 && row("trash", t("Forget its tags"), () => forget(kind, game)),
    ),
  );
}

async function forget({ piece, tags }, game) {
  const text = t("{piece} must then be enrolled again. The other pieces keep their tags.", {
    piece: game.name(piece),
  });
  if (await confirmed(t("Forget its tags"), text, t("Forget the tags"))) await forgetTags(tags);
}
