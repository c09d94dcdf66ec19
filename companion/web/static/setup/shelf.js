// The games, as boxes on a shelf.

import { allGames, table } from "../lib/api.js";
import { h, loadStyles, menuRow, t } from "../lib/ui.js";

export async function shelf() {
  const [games] = await Promise.all([allGames(), loadStyles("/static/css/setup.css")]);
  return [h("h1.invitation", t("What shall we play?")), Object.values(games).map(box), elsewhere()];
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
