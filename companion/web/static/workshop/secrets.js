// Why a backup stays on the table: which games hold it back, and the ways out.

import { when } from "../history/parts.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { outlines } from "../lib/games.js";
import { list, t, tn } from "../lib/i18n.js";
import { sheet } from "../lib/sheet.js";
import { button, menuRow } from "../lib/widgets.js";

/** `games` are as the backup has them. `saveWithout` downloads it with those left out. */
export async function showSecrets(games, saveWithout) {
  const waiting = await Promise.all(games.map(stillWaits));
  const n = games.length;
  const { close } = sheet(
    t("No download"),
    h(
      "p",
      tn(
        "This backup holds {n} unfinished game with hidden pieces, and would give them away.",
        "This backup holds {n} unfinished games with hidden pieces, and would give them away.",
        n,
      ),
    ),
    h(
      "div.card.menu",
      games.map((game, index) => row(game, waiting[index])),
    ),
    h(
      "p",
      waiting.includes(true)
        ? t("Finish or delete what is unfinished, and then make a new backup.")
        : t("The table has moved on since then. Make a new backup to download everything."),
    ),
    button(t("Download the rest"), () => saveWithout(close()), { class: "primary", icon: "download" }),
  );
}

/** A backup from another table may have another game under the same number. */
async function stillWaits({ id, game }) {
  const { games } = await get(`/api/history?before=${id + 1}`);
  return games[0]?.id === id && games[0].game === game && games[0].secret;
}

function row(game, waits) {
  const title = Object.hasOwn(outlines, game.game) ? outlines[game.game].title : game.game;
  const facts = `${list(game.players)} · ${when(game)}`;
  return waits
    ? menuRow("history", title, `#/history/${game.id}`, facts)
    : h("div.setting", h("span.caption", title, h("small", facts)));
}
