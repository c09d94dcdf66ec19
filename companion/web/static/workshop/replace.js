// A new sticker for a lost one. In the middle of a game, the piece is told from its like by where it was laid.

import { send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { CARDS } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { sheet } from "../lib/sheet.js";
import { button } from "../lib/widgets.js";
import { laysIn, stretch } from "./common/layout.js";
import { begin } from "./task.js";

export async function replaceSticker(kind, game, signal) {
  const lost = await whichTag(kind, game);
  if (lost) await begin({ task: "replace", piece: kind.id, old: lost.uid }, signal);
}

let awaited = null;

/** Leads from another screen to that of the game's pieces, which takes over with `replaceAwaited`. */
export function goAndReplace(kind, game) {
  awaited = kind;
  location.hash = game.id === CARDS ? "#/workshop/cards" : `#/workshop/tags/${game.id}`;
}

export async function replaceAwaited(game, signal) {
  const kind = awaited;
  awaited = null;
  if (kind) await replaceSticker(kind, game, signal);
}

/** Resolves with the lost tag, with `{}` if the table must find it out, and with nothing if cancelled. */
async function whichTag({ need, tags }, game) {
  const laid = tags.filter((tag) => tag.laid).sort((one, other) => one.laid - other.laid);
  if (need === 1 || !laid.length) return {};
  const [log, own] = await Promise.all([send("GET", "/api/log"), game.module("corrections.js")]);
  if (!log) return null;
  const pieces = own.pieceOf ? laysIn(log.actions, game).map(({ action }) => own.pieceOf(action)) : [];
  const choice = (tag) =>
    h(
      "button.button.whereabouts",
      { type: "button", onclick: () => close(tag) },
      h("span", t("Place {place}", { place: tag.laid })),
      stretch(pieces, game, [tag.laid], 1),
    );
  const { close, closed } = sheet(
    t("Which one lost its sticker?"),
    h("p.lead-in", t("Find it by where it was laid, and by its neighbours.")),
    laid.map(choice),
    button(t("None of these"), () => close({})),
  );
  return closed;
}
