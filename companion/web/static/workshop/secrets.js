// Why a backup stays on the table: which games hold it back, and the ways out.

import { titleOf, when } from "../history/parts.js";
import { get } from "../lib/api.js";
import { askWhich, h, list, menuRow, setting, t, tn } from "../lib/ui.js";

/** `games` are as the backup has them. `saveWithout` downloads it with those left out. */
export async function showSecrets(games, saveWithout) {
  const waiting = await Promise.all(games.map(stillWaits));
  const why = tn(
    "This backup holds {n} unfinished game with hidden pieces, and would give them away.",
    "This backup holds {n} unfinished games with hidden pieces, and would give them away.",
    games.length,
  );
  const wayOut = waiting.includes(true)
    ? t("Finish or delete what is unfinished, and then make a new backup.")
    : t("The table has moved on since then. Make a new backup to download everything.");
  const content = [h("p", why), h("div.card.menu", games.map((game, at) => row(game, waiting[at]))), h("p", wayOut)];
  if (await askWhich(t("No download"), content, { rest: t("Download the rest") })) saveWithout();
}

/** A backup from another table may have another game under the same number. */
async function stillWaits({ id, game }) {
  const { games } = await get(`/api/history?before=${id + 1}`);
  return games[0]?.id === id && games[0].game === game && games[0].secret;
}

function row(game, waits) {
  const title = titleOf({ game: game.game, title: game.game });
  const facts = `${list(game.players)} · ${when(game)}`;
  return waits ? menuRow("history", title, `#/history/${game.id}`, facts) : setting(title, null, facts);
}
