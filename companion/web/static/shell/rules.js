// The rules page is plain HTML. This only brings its pictures, and the way back.

import { loadSprites } from "../lib/assets.js";

const { game, games } = document.documentElement.dataset;
loadSprites("/static/art/icons.svg");
if (JSON.parse(games)[game].files.includes("art.svg")) loadSprites(`/games/${game}/art.svg`);

document.getElementById("back").onclick = (event) => {
  if (!document.referrer.startsWith(location.origin) || history.length < 2) return;
  event.preventDefault();
  history.back();
};
