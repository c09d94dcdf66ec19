// What each game brings to the page. A game with no files of its own still gets a plain look.

import { loadSprites, loadStyles, once, sprite } from "./assets.js";
import { h } from "./dom.js";
import { loadWords } from "./i18n.js";
import { table } from "./state.js";
import { pawn } from "./widgets.js";

/** By id: `title`, `titleOption`, `files`, `hasRules`, and `modes`: for each, its type of action to `lay` out, and `bots`. */
export const outlines = JSON.parse(document.documentElement.dataset.games);

/** Stands for a game in the ids of the table's own cards. */
export const CARDS = "table";

const loaded = new Map();

export const loadedGame = (id) => loaded.get(id);

export const loadGame = once(async (id) => {
  const game = new Game(id);
  const art = game.has("art.svg") && loadSprites(game.url("art.svg"));
  [game.look] = await Promise.all([game.styled("look"), loadWords(id), art]);
  if (game.look.avatar) await loadSprites("/static/art/cards.svg");
  loaded.set(id, game);
  return game;
});

/** Resolves with every game, by its id. With `file`, with the exports of each game's module of that name. */
export async function allGames(file) {
  const games = await Promise.all(Object.keys(outlines).map(loadGame));
  const entry = async (game) => [game.id, file ? await game.module(file) : game];
  return Object.fromEntries(await Promise.all(games.map(entry)));
}

/** Dresses the whole page in a game's colours, or with null in the shell's. */
export function wear(id) {
  const page = document.documentElement;
  if (page.dataset.game === (id ?? "")) return;
  page.dataset.game = id ?? "";
  document.querySelector("meta[name=theme-color]").content = getComputedStyle(page).getPropertyValue("--bar");
}

export class Game {
  constructor(id) {
    Object.assign(this, outlines[id], { id });
  }

  url(file) {
    return new URL(`../../games/${this.id}/${file}`, import.meta.url).href;
  }

  has(file) {
    return this.files.includes(file);
  }

  /** Whether an action of this mode lays a piece out. */
  isLay(mode, action) {
    return action.type === this.modes[mode].lay;
  }

  /** The exports of one of the game's modules; none if it has no such file. */
  async module(file) {
    return this.has(file) ? import(this.url(file)) : {};
  }

  /** The exports of NAME.js, once the game's style sheet for it is loaded too. */
  async styled(name, styles = `${name}.css`) {
    const [own] = await Promise.all([this.module(`${name}.js`), this.has(styles) && loadStyles(this.url(styles))]);
    return own;
  }

  /** The ids of the icons that an owner may choose for a piece; empty if its picture is fixed. */
  icons(piece) {
    return this.look.icons?.(piece) ?? [];
  }

  iconName(id) {
    return this.look.iconName(id);
  }

  iconOf(piece) {
    const chosen = this.owners(piece).icon;
    return this.icons(piece).includes(chosen) ? chosen : this.look.defaultIcon?.(piece, this);
  }

  /** A piece is given without the game's id: "8a", "crystal/7". */
  name(piece) {
    return this.owners(piece).name || (this.look.name?.(piece, this.iconOf(piece), this) ?? piece);
  }

  picture(piece, iconId = this.iconOf(piece)) {
    return this.look.picture?.(piece, iconId) ?? h("span.piece.plain", { "aria-hidden": true }, piece);
  }

  canName(piece) {
    return this.look.canName?.(piece) ?? true;
  }

  /** `players` are needed for a game that is not on the table. */
  avatar(seat, players = this.seated ?? table.state.players) {
    return this.look.avatar?.(seat, players) ?? pawn(seat);
  }

  cover(mode) {
    return sprite(this.has("art.svg") ? `${this.id}-${mode ? `${mode}-` : ""}cover` : "cover", "cover");
  }

  owners(piece) {
    return table.state?.names?.[`${this.id}/${piece}`] ?? {};
  }
}
