// The table's own cards, which the workshop and the simulated table treat as the pieces of one more game.

import { loadSprites, loadStyles, once, sprite } from "./assets.js";
import { h } from "./dom.js";
import { allGames, CARDS, Game, loadedGame } from "./games.js";
import { t } from "./i18n.js";
import { person } from "./values.js";
import { seatClass } from "./widgets.js";
import { cardName, pieceName } from "./words.js";

const PLAYERS = [1, 2, 3, 4, 5, 6];

export const loadCards = once(async () => {
  await Promise.all([loadSprites("/static/art/cards.svg"), loadStyles("/static/css/cards.css"), allGames()]);
  const look = { name: cardName, picture, canName: (card) => card.startsWith("player/") };
  return Object.assign(new Game(CARDS), { title: t("Cards"), files: [], look });
});

/** The animal on a player's card. One whose name is on no card has the seat's, or else one that is free. */
export function animal(seat, players) {
  const isOwn = (name) => (card) => person(pieceName(`${CARDS}/player/${card}`)) === person(name);
  const cards = players.map((name) => PLAYERS.find(isOwn(name)));
  const free = (at) => [at + 1, ...PLAYERS.slice().reverse()].find((card) => !cards.includes(card));
  for (const at of cards.keys()) cards[at] ??= free(at);
  return sprite(`card-player-${cards[seat]}`, `avatar animal ${seatClass(seat)}`);
}

function picture(card) {
  const [kind, which, mode] = card.split("/");
  const id = `card-${card.replace("/", "-")}`;
  // Another package's game may have bots of its own levels, for which there is no picture.
  const face =
    kind === "game" ? loadedGame(which).cover(mode) : sprite(document.getElementById(id) ? id : "logo");
  return h("span.piece.paper", { "data-card": kind, "aria-hidden": true }, face);
}
