// The games, as boxes on a shelf.

import { allGames, table } from "../lib/api.js";
import { h, linkButton, loadStyles, menuRow, noteWith, t } from "../lib/ui.js";

export async function shelf() {
  const [games] = await Promise.all([allGames(), loadStyles("/static/css/setup.css")]);
  return [!table.hasKey && watching(), h("h1.invitation", t("What shall we play?")), Object.values(games).map(box), elsewhere()];
}

export const watching = () => noteWith("warn", t("You are watching."), linkButton(t("Join in"), "#/join"));

const box = (game) =>
  h("a.box", { href: `#/new/${game.id}` }, game.cover(), h("div", h("h2", game.title), h("p.soft", game.look.tagline?.())));

const elsewhere = () =>
  h(
    "nav.menu.tiles",
    table.hasKey && menuRow("qr", t("Invite"), "#/join"),
    menuRow("history", t("History"), "#/history"),
    menuRow("tools", t("Workshop"), "#/workshop"),
    window.parent === window && menuRow("tv", t("TV view"), "/tv"),
  );
