// How many of each game's pieces have their tag, and the tags as a file.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { heading, menuRow } from "../lib/widgets.js";
import { downloadRow, upload } from "./common/files.js";
import { live } from "./common/live.js";
import { allGames } from "./common/parts.js";
import { inventory, progress } from "./inventory.js";
import { showPieces } from "./pieces.js";
import { unknownTag } from "./unknown.js";

export async function show(root, { parts: [wanted], signal }) {
  const [games, catalog] = await Promise.all([allGames(), get("/api/catalog")]);
  const tagged = catalog.games.filter((entry) => Object.keys(entry.pieces).length);
  const chosen = tagged.find((entry) => entry.id === wanted);
  if (chosen) return showPieces(root, chosen, games[chosen.id], signal);
  await live(
    root,
    signal,
    () => get("/api/tags"),
    ({ tags }) => [
      heading(t("Tags"), "#/workshop"),
      unknownTag(tags),
      tagged.map((entry) => box(games[entry.id], inventory(entry, tags))),
      h(
        "div.card.menu",
        downloadRow(t("Export the tags"), "/api/tags.csv", t("A CSV file, for a spreadsheet.")),
        menuRow("upload", t("Import tags"), importTags, t("From a CSV file. They are added to those here.")),
      ),
    ],
  );
}

const box = (game, stock) =>
  h(
    "a.card.covered.tag-box",
    { key: game.id, href: `#/workshop/tags/${game.id}` },
    game.cover(),
    h("div", h("h2", game.title), progress(stock)),
  );

async function importTags() {
  const answer = await upload("POST", "/api/tags.csv");
  if (answer) toast(tn("{n} tag is imported.", "{n} tags are imported.", answer.imported));
}
