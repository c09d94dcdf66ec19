// Past games, and the players' figures.

import { get, loadGame, outlines, wear } from "../lib/api.js";
import { loadLook } from "../lib/ui.js";
import { gameOf } from "./parts.js";

const OF_A_GAME = { replay: "./replay.js", coach: "./coach.js", correct: "./correct.js" };

export async function screen({ parts: [first, second], query, signal }) {
  await loadLook("/static/history/history.css");
  if (!/^\d+$/.test(first))
    return (await import(first === "players" ? "./players.js" : "./games.js")).screen(query);
  const summary = await get(`/api/history/${first}`);
  const [game, page] = await Promise.all([
    Object.hasOwn(outlines, summary.game) ? loadGame(summary.game) : gameOf({}, summary.game),
    import(!summary.unavailable && Object.hasOwn(OF_A_GAME, second) ? OF_A_GAME[second] : "./result.js"),
  ]);
  if (!signal.aborted) wear(game.id ?? null);
  return page.screen({ summary, game, query });
}
