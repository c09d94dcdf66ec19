// The games that a section of the workshop is for.

import { CARDS, get, loadGame, outlines, wear } from "../lib/api.js";
import { h, heading, menuRow } from "../lib/ui.js";

export const gamesWith = (file) => Object.keys(outlines).filter((id) => outlines[id].files.includes(file));

/** The catalog's games, and the table's own cards as one more. */
export const entriesOf = ({ games, cards }) => [...games, { id: CARDS, pieces: cards }];

export const catalogEntry = async (id) =>
  entriesOf(await get("/api/catalog")).find((entry) => entry.id === id);

/**
 * Resolves with `screen({game, own, signal})`, where `own` are the exports of the game's workshop-SECTION.js.
 * Where several games have one and the address names none, it offers them.
 */
export async function forGame(title, { section, parts: [wanted], signal }, screen) {
  const ids = gamesWith(`workshop-${section}.js`);
  const id = ids.length === 1 ? ids[0] : ids.find((one) => one === wanted);
  if (!id) {
    const rows = ids.map((one) => menuRow("box", outlines[one].title, `#/workshop/${section}/${one}`));
    return h("div.screen", heading(title, "#/workshop"), h("div.card.menu", rows));
  }
  const game = await loadGame(id);
  const own = await game.styled(`workshop-${section}`, "workshop.css");
  if (!signal.aborted) wear(id);
  return screen({ game, own, signal });
}
