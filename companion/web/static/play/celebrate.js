// Confetti for a win, and for whatever else a game cheers.

import { calm, h, range } from "../lib/dom.js";
import { seatClass } from "../lib/widgets.js";

const CHEER_MS = 2200;

export function celebrate(state, game) {
  const cheer = game.look.cheer?.(state, game);
  if (!cheer && !state.over) return;
  const party = h("div.party", { "aria-hidden": true }, !calm() && range(40).map(scrap), cheer);
  document.querySelector(".party")?.remove();
  document.body.append(party);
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
