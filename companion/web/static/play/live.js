// Draws each new state of the table, in the look of its game.

import { changeGame } from "../lib/api.js";
import { once } from "../lib/assets.js";
import { loadedGame, wear } from "../lib/games.js";
import { table } from "../lib/state.js";
import { celebrate } from "./celebrate.js";
import { viewer } from "./view.js";

/** `options` are passed on to the view; `panel` and `tool` get the state and the `ui`. */
export function liveView(root, signal, { panel, tool, wide }) {
  const viewerOf = once(viewer);
  let before;
  return async (state) => {
    const draw = await viewerOf(state.game);
    if (signal?.aborted || state !== table.state) return;
    wear(state.game);
    draw(root, state, {
      live: true,
      wide,
      marked: state.bot?.action,
      act: table.hasKey && !wide ? (action) => changeGame("/api/actions", { seq: state.seq, action }) : null,
      panel: (ui) => panel(state, ui),
      tool: (ui) => tool?.(state, ui),
    });
    if (before?.id === state.id && state.played > before.played) celebrate(state, loadedGame(state.game));
    before = state;
  };
}
