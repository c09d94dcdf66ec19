// A tag that was just tapped, and that the table does not know.

import { allGames, send, table } from "../lib/api.js";
import { loadCards } from "../lib/cards.js";
import { askWhich, h, loadLook, pictureButton, segments, sheet, t, toast, useState } from "../lib/ui.js";
import { entriesOf } from "./games.js";
import { inventory } from "./inventory.js";
import { goAndReplace } from "./pieces.js";

/** Some readers give four of a sticker's seven bytes, in either order. */
const isPartOf = (uid, part) =>
  [part, part.match(/../g).reverse().join("")].some((bytes) => uid.includes(bytes));

export async function identify(uid) {
  const asked = [send("GET", "/api/catalog"), send("GET", "/api/tags"), loadLook("/static/workshop/workshop.css")];
  const [games, cards, catalog, known] = await Promise.all([allGames(), loadCards(), ...asked]);
  games[cards.id] = cards;
  if (!catalog || !known) return;
  const { tags } = known;
  const cut =
    tags.some((tag) => isPartOf(uid, tag.uid)) &&
    h("p", t("An imported tag has only a part of this number. Enrol that game’s pieces again, by tapping."));
  const entries = entriesOf(catalog).filter((entry) => Object.keys(entry.pieces).length);
  const chosen = await sheet(t("Which piece is it?"), cut, (close) => h(Pieces, { entries, games, tags, close })).closed;
  if (!chosen) return;
  const [kind, game] = chosen;
  const role = kind.tags.length < kind.need ? "added" : await roleBeside(kind, game);
  if (role === "replaces") goAndReplace(kind, game);
  if (role === "added" && (await send("PUT", `/api/tags/${uid}`, { piece: kind.id })))
    toast(t("The tag is enrolled: {piece}.", { piece: game.name(kind.piece) }));
}

function Pieces({ entries, games, tags, close }) {
  const [chosen, choose] = useState(table.state.game);
  const entry = entries.find(({ id }) => id === chosen) ?? entries[0];
  const game = games[entry.id];
  const titles = entries.map(({ id }) => [id, games[id].title]);
  const choice = (kind) => pictureButton(game.picture(kind.piece), game.name(kind.piece), () => close([kind, game]));
  return [segments(t("Game"), titles, entry.id, choose), h("div.picture-grid", inventory(entry, tags).pieces.map(choice))];
}

function roleBeside({ piece }, game) {
  const roles = { replaces: t("Replace a lost sticker"), added: t("Keep it as a spare") };
  return askWhich(game.name(piece), h("p", t("Every piece of this kind has its tag already.")), roles);
}
