// How many of each game's pieces have their tag, and the tags as a file.

import { allGames, get, pieceName, words } from "../lib/api.js";
import { confirmed, h, heading, live, menuRow, t, tn, toast } from "../lib/ui.js";
import { chooseFile, downloadRow, sendFile } from "./files.js";
import { faultyTags, inventory, progress } from "./inventory.js";
import { piecesScreen } from "./pieces.js";

const EXAMPLES = 3;

export async function screen({ parts: [wanted], signal }) {
  const [games, catalog] = await Promise.all([allGames(), get("/api/catalog")]);
  const tagged = catalog.games.filter((entry) => Object.keys(entry.pieces).length);
  const chosen = tagged.find((entry) => entry.id === wanted);
  if (chosen) return piecesScreen(chosen, games[chosen.id], signal);
  const files = [
    downloadRow(t("Export the tags"), "/api/tags.csv", t("A CSV file, for a spreadsheet.")),
    menuRow("upload", t("Import tags"), importTags, t("From a CSV file. They are added to those here.")),
  ];
  return live("/api/tags", ({ tags }) => [
    heading(t("Tags"), "#/workshop"),
    faultyTags(tags),
    tagged.map((entry) => box(games[entry.id], inventory(entry, tags))),
    h("div.card.menu", files),
  ]);
}

function box(game, stock) {
  const content = [game.cover(), h("div", h("h2", game.title), progress(stock))];
  return h("a.card.covered.tag-box", { key: game.id, href: `#/workshop/tags/${game.id}` }, content);
}

async function importTags() {
  const file = await chooseFile();
  const preview = file && (await sendFile("POST", "/api/tags.csv?preview=1", file));
  if (!preview || (preview.changed && !(await mayChange(preview.changed)))) return;
  if (preview.unsure && !(await mayDoubt(preview))) return;
  const answer = await sendFile("POST", "/api/tags.csv", file);
  if (answer) toast(tn("{n} tag is imported.", "{n} tags are imported.", answer.imported));
}

const mayChange = (changed) =>
  confirmed(
    tn("{n} tag is known as another piece", "{n} tags are known as other pieces", changed.length),
    listed(changed, ({ was, piece }) => `${pieceName(was)} → ${pieceName(piece)}`),
    t("Follow the file"),
  );

const mayDoubt = ({ unsure, warning }) =>
  confirmed(
    tn("{n} tag may not play", "{n} tags may not play", unsure.length),
    [h("p", words(warning)), listed(unsure.slice(0, EXAMPLES), ({ piece }) => pieceName(piece))],
    t("Import anyway"),
  );

const listed = (tags, text) => h("ul.stack.bare", tags.map((tag) => h("li.caption", text(tag), h("small", tag.uid))));
