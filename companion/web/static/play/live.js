// Draws each new state of the table, in the look of its game.

import { act } from "../lib/api.js";
import { once } from "../lib/assets.js";
import { loadedGame, wear } from "../lib/games.js";
import { position, table } from "../lib/state.js";
import { celebrate } from "./celebrate.js";
import { viewer } from "./view.js";

const REACTION_MS = 400;

/** `panel` and `tool` get the state and the `ui`, and draw the parts that only a live table has. */
export function liveView(root, signal, { panel, tool, wide }) {
  const viewerOf = once(viewer);
  let before, actedAt;
  const actIn = (state) => async (action) => {
    if (position(state) !== position(table.state)) return null;
    actedAt = position(state);
    return act(action);
  };
  return async (state) => {
    const draw = await viewerOf(state.game);
    if (signal?.aborted || state !== table.state) return;
    wear(state.game);
    draw(root, state, {
      live: true,
      wide,
      marked: state.bot?.action,
      act: table.hasKey && !wide ? actIn(state) : null,
      panel: (ui) => panel(state, ui),
      tool: (ui) => tool?.(state, ui),
    });
    if (before?.id === state.id && state.played > before.played) {
      if (actedAt !== position(before) || !before.laying) dropLateTouches(root);
      celebrate(state, loadedGame(state.game));
    }
    before = state;
  };
}

/** A finger that was on its way, or that touches twice, meant the same action and not the next one. */
function dropLateTouches(root) {
  root.classList.add("just-changed");
  setTimeout(() => root.classList.remove("just-changed"), REACTION_MS);
}
