// Keeps the screen on during a game: a phone that has locked itself neither follows nor speaks.

import { table, watch } from "../lib/api.js";
import { append } from "../lib/ui.js";

const FRAME_MS = 1000;

let lock, video, asking;

export function keepAwake() {
  watch(settle);
  document.addEventListener("visibilitychange", settle);
  // A browser that refused may agree after a touch.
  for (const type of ["click", "touchend"]) addEventListener(type, settle, { capture: true });
}

const isWanted = () => {
  const { game, over, cards } = table.state;
  return !document.hidden && Boolean(cards || (game && !over));
};

async function settle() {
  if (asking) return;
  if (lock?.released) lock = null;
  if (isWanted() && !lock && navigator.wakeLock) {
    asking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    asking = false;
  }
  if (!isWanted()) lock?.release();
  if (isWanted() && !lock) {
    video ??= endlessVideo();
    video.play();
  } else {
    video?.end();
    video = null;
  }
}

/**
 * Plain HTTP has no Wake Lock, but a screen stays on for a video. This one streams from a canvas,
 * because browsers do not count a file that is small, muted or looping.
 */
function endlessVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d").fillRect(0, 0, 16, 16);
  paint();
  const element = append(document.body, "video", { class: "awake", playsinline: "", "aria-hidden": true, tabindex: -1 });
  Object.assign(element, { muted: true, srcObject: canvas.captureStream?.() });
  const timer = setInterval(paint, FRAME_MS);
  return {
    play: () => element.paused && element.play().catch(() => {}),
    end() {
      clearInterval(timer);
      element.srcObject = null;
      element.remove();
    },
  };
}
