// The games, as boxes on a shelf.

import { loadStyles } from "../lib/assets.js";
import { h } from "../lib/dom.js";
import { loadGame, outlines } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { table } from "../lib/state.js";
import { menuRow } from "../lib/widgets.js";

export async function shelf() {
  const [, ...games] = await Promise.all([
    loadStyles("/static/css/setup.css"),
    ...Object.keys(outlines).map(loadGame),
  ]);
  return [h("h1.invitation", t("What shall we play?")), games.map(box), elsewhere()];
}

const box = (game) =>
  h("a.box", { href: `#/new/${game.id}` }, game.cover(), h("div", h("h2", game.title), h("p.soft", game.look.tagline?.())));

const elsewhere = () =>
  h(
    "nav.menu.tiles",
    menuRow("qr", table.hasKey ? t("Invite") : t("Join in"), "#/join"),
    menuRow("history", t("History"), "#/history"),
    menuRow("tools", t("Workshop"), "#/workshop"),
    window.parent === window && menuRow("tv", t("TV view"), "/tv"),
  );
