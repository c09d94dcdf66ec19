// The table's game in its own look, with confetti for a win and for whatever else the game cheers.

import { unsent, waiting, wear } from "../lib/api.js";
import { append, calm, h, range, render, seatClass, useLayoutEffect, useLoad, useRef } from "../lib/ui.js";
import { loadView, View } from "./view.js";

const CHEER_MS = 2200;

/** `onMove(before)` is called when the game has moved on. Further props are `View`'s. */
export function LiveView({ state, onMove, ...props }) {
  const loaded = useLoad(() => loadView(state.game), [state.game]);
  useLayoutEffect(() => {
    if (loaded) wear(state.game);
    return () => wear(null);
  }, [loaded]);
  const last = useRef();
  useLayoutEffect(() => {
    const before = last.current;
    last.current = state;
    if (!loaded || before?.id !== state.id || state.played <= before.played) return;
    onMove?.(before);
    celebrate(state, loaded.game);
  }, [state]);
  const pending = { unsent: unsent(state), waiting: waiting(state) };
  return loaded && h(View, { view: state, live: true, marked: state.bot?.action, ...pending, ...loaded, ...props });
}

function celebrate(state, game) {
  const cheer = game.look.cheer?.(state, game);
  if (!cheer && !state.winners.length) return;
  document.querySelector(".party")?.remove();
  const party = append(document.body, "div", { class: "party", "aria-hidden": true });
  render([!calm() && range(40).map(scrap), cheer], party);
  setTimeout(() => party.remove(), CHEER_MS);
}

const scrap = (index) =>
  h("i.scrap", {
    class: seatClass(index % 5),
    style: {
      left: `${Math.random() * 100}%`,
      "--drift": `${Math.random() * 30 - 15}vw`,
      "--spin": `${Math.random() * 1400 - 700}deg`,
      "animation-delay": `${Math.random() * 0.7}s`,
    },
  });
