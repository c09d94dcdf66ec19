// A new sticker for a lost one. In the middle of a game, the piece is told from its like by where it was laid.

import { laysIn, stretch } from "../corrections/stretch.js";
import { CARDS, send } from "../lib/api.js";
import { button, h, sheet, t } from "../lib/ui.js";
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
  const whereabouts = (place) => [h("span", t("Place {place}", { place })), stretch(pieces, game, [place], 1)];
  const choice = (tag) => h("button.button.whereabouts", { onclick: () => close(tag) }, whereabouts(tag.laid));
  const { close, closed } = sheet(
    t("Which one lost its sticker?"),
    h("p.lead-in", t("Find it by where it was laid, and by its neighbours.")),
    laid.map(choice),
    button(t("None of these"), () => close({})),
  );
  return closed;
}
