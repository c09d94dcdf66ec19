// Puts the server's messages into words, with the owner's names for the pieces.

import { CARDS, loadedGame, outlines } from "./games.js";
import { buttonName, coded, colourName, format, levelName, list, t, wording } from "./i18n.js";
import { table } from "./state.js";

/** `game` is the id of the game that the message is about; it must have been loaded. */
export function words(message, game = table.state?.game) {
  const entry = wording(message.code);
  if (!entry) return message.text ?? message.error;
  const params = Object.entries(message.params ?? {}).map(([name, value]) => [name, param(name, value, game)]);
  return format(entry, Object.fromEntries(params), asFitted).trim();
}

const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** On a table with no buttons, a text about them speaks of their cards. */
export function asFitted(text) {
  const phrases = table.state?.by_cards ? wording("by_cards").split("; ").map((pair) => pair.split(" > ")) : [];
  const cased = phrases.flatMap((pair) => [pair, pair.map(capital)]);
  return cased.reduce((all, [old, card]) => all.replaceAll(` ${old}`, ` ${card}`), ` ${text}`).slice(1);
}

export const sentences = (messages, game) => messages.map((message) => words(message, game)).join(" ");

/** What the table has said since it last cut itself short. */
export const lastSaid = ({ said }) => sentences(said.slice(Math.max(said.map(({ cuts }) => cuts).lastIndexOf(true), 0)));

function param(name, value, game) {
  if (Array.isArray(value)) {
    if (value.some((item) => item?.code)) return sentences(value, game);
    const items = value.map((item) => param(name, item, game));
    return name === "players" || name === "tiles" ? list(items) : items.join(", ");
  }
  if (value?.code) return words(value, game);
  if (value == null || name === "n") return value;
  if (name === "colour") return colourName(value);
  if (name === "name") return partName(value);
  if (name === "level") return levelName(value);
  if (name === "buttons") return buttonName(value);
  if (name === "piece") return pieceName(String(value), game);
  const piece = loadedGame(game)?.look.pieceOfParam?.(name, value);
  return piece ? loadedGame(game).name(piece) : value;
}

/** A field keeps the name that it has in its file, but the file and an action have none there. */
const partName = (name) => ({ record: t("The record"), action: t("The action") })[name] ?? name;

/** A piece's id may begin with that of its game. */
export function pieceName(piece, game) {
  const [first, ...rest] = piece.split("/");
  if (first === CARDS) return table.state.names[piece]?.name || cardName(rest.join("/"));
  return loadedGame(first)?.name(rest.join("/")) ?? loadedGame(game)?.name(piece) ?? piece;
}

/** What one of the table's own cards is called until its owner names it. */
export function cardName(card) {
  const [kind, which, mode] = card.split("/");
  if (kind === "player") return coded("card_player", { number: which });
  if (kind === "game") return (mode && wording(`card_${mode}`)) ?? outlines[which]?.title ?? which;
  return wording(`card_${which ?? kind}`) ?? which;
}
