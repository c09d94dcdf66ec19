// One game's pieces. While a task waits for their tags, its guide takes their place.

import { table, wear } from "../lib/api.js";
import { button, confirming, h, heading, icon, live, menuSheet, note, t, useEffect } from "../lib/ui.js";
import { enrolment, replacement } from "./guides.js";
import { faultyTags, forgetTags, inventory, progress } from "./inventory.js";
import { nameAndIcon, namingTitle } from "./naming.js";
import { replaceAwaited, replaceSticker } from "./replace.js";
import { begin, readerMissing, running } from "./task.js";

/** `page` may say where the arrow leads `back`, give a `lead` to the pieces, and draw what comes `first`. */
export function piecesScreen(entry, game, signal, page = {}) {
  if (!signal.aborted) wear(game.id);
  return live("/api/tags", ({ tags }) => {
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
  });
}

function overview(stock, game, signal, page) {
  const enrol = (fresh) => () => begin({ task: "enrol", game: game.id, fresh }, signal);
  const warning = t("All these tags are forgotten, and you tap them anew. Names and icons stay.");
  const startOver = confirming(t("Enrol everything again?"), warning, t("Forget the tags"), enrol(true));
  const next =
    stock.done < stock.total
      ? button(stock.done ? t("Go on enrolling") : t("Start enrolling"), enrol(false), {
          class: "primary wide",
          icon: "tag",
        })
      : note("good", t("Every piece has its tag."));
  return [
    page.first?.(),
    h("div.card.stack", { key: "progress" }, progress(stock), next),
    h("p.lead-in", page.lead ?? t("Touch a piece to match it to your box, or to replace a lost sticker.")),
    h("div.kinds", stock.pieces.map((kind) => kindButton(kind, game, signal))),
    stock.done > 0 && button(t("Enrol everything again"), startOver, { class: "danger" }),
  ];
}

function kindButton(kind, game, signal) {
  const { piece, need, tags } = kind;
  const badge =
    tags.length < need
      ? h("span.badge", `${tags.length}/${need}`)
      : h("span.badge.good", icon("check"), `${need}/${need}`);
  const onclick = () => offer(kind, game, signal);
  return h("button.kind", { onclick }, game.picture(piece), h("span.kind-name", game.name(piece)), badge);
}

function offer(kind, game, signal) {
  const { piece, need, tags } = kind;
  const replaces = tags.length >= need || tags.some((tag) => tag.laid);
  const warning = t("{piece} must then be enrolled again. The other pieces keep their tags.", {
    piece: game.name(piece),
  });
  const forget = confirming(t("Forget its tags"), warning, t("Forget the tags"), () => forgetTags(tags));
  menuSheet(game.name(piece), h("div.showpiece", game.picture(piece)), [
    game.canName(piece) && ["edit", namingTitle(piece, game), () => nameAndIcon(piece, game)],
    ["tag", replaces ? t("Replace a lost sticker") : t("Give it a sticker"), () => replaceSticker(kind, game, signal)],
    tags.length > 0 && ["trash", t("Forget its tags"), forget],
  ]);
}
