// The table's own cards: the sheets to print, their tags, and the players' names.

import { loadCards } from "../lib/cards.js";
import { h, language, languages, t } from "../lib/ui.js";
import { downloadRow } from "./files.js";
import { catalogEntry } from "./games.js";
import { piecesScreen } from "./pieces.js";

export async function screen({ signal }) {
  const cards = await loadCards();
  return piecesScreen(await catalogEntry(cards.id), cards, signal, {
    back: "#/workshop",
    lead: t("Touch a player’s card to name it, or any card to replace a lost sticker."),
    first: introduction,
  });
}

function introduction() {
  const others = Object.entries(languages).filter(([code]) => code !== language);
  const link = ([lang, name]) => h("a.button.quiet", { href: sheets(lang), download: "", lang }, `${name} (PDF)`);
  return [
    h(
      "p.lead-in",
      t("Cards start a game with no phone: tap its card, then the players’ and bots’ cards, then its card again."),
    ),
    h("div.card.menu", downloadRow(t("Print the cards"), sheets(language), t("A PDF, with the crib card."))),
    h("div.row.even", others.map(link)),
  ];
}

const sheets = (code) => `/static/cards/cards-${code}.pdf`;
