// The table's own cards, which the workshop and the simulated table treat as the pieces of one more game.

import { loadSprites, loadStyles, once, sprite } from "./assets.js";
import { h } from "./dom.js";
import { CARDS, Game, loadedGame, loadGame, outlines } from "./games.js";
import { t } from "./i18n.js";
import { cardName } from "./words.js";

export const loadCards = once(async () => {
  await Promise.all([
    loadSprites("/static/art/cards.svg"),
    loadStyles("/static/css/cards.css"),
    ...Object.keys(outlines).map(loadGame),
  ]);
  const look = { name: cardName, picture, canName: (card) => card.startsWith("player/") };
  return Object.assign(new Game(CARDS), { title: t("Cards"), files: [], look });
});

function picture(card) {
  const [kind, which] = card.split("/");
  const id = `card-${card.replace("/", "-")}`;
  // Another package's game may have bots of its own levels, for which there is no picture.
  const face =
    kind === "game" ? loadedGame(which).cover() : sprite(document.getElementById(id) ? id : "logo");
  return h("span.piece.paper", { "data-card": kind, "aria-hidden": true }, face);
}
