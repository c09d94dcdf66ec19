// Nothing may move under a finger. Notices lie over the scores, and push nothing aside. Where the game itself moves
// a control, or brings a new one, that takes no touch until it can have been seen.

import { REACTION_MS, toastTooLate } from "../lib/api.js";

const CONTROLS = ":is(.view, .notices) :is(a, button, input)";
const SLACK_PX = 4;
/** What changes so soon after a touch is its own effect, and expected. */
const AT_ONCE_MS = 150;

export function isUnder({ clientX: x, clientY: y }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** Returns a function that ends this. */
export function keepSteady(root) {
  const shown = new AbortController();
  let places = new Map();
  let handAt = -Infinity;
  const byHand = () => performance.now() - handAt < AT_ONCE_MS;
  const moved = new Map();

  function measure() {
    placeNotices(root);
    const before = places;
    places = new Map([...document.querySelectorAll(CONTROLS)].map((each) => [each, each.getBoundingClientRect()]));
    if (byHand() || !before.size) return;
    for (const [control, { left, top }] of places) {
      const was = before.get(control);
      if (!was || Math.hypot(left - was.left, top - was.top) > SLACK_PX) hold(control);
      // A slow glide adds up.
      else places.set(control, was);
    }
  }

  function hold(control) {
    clearTimeout(moved.get(control));
    control.dataset.moved = "";
    const release = () => {
      delete control.dataset.moved;
      moved.delete(control);
    };
    moved.set(control, setTimeout(release, REACTION_MS));
  }

  function explain(click) {
    if (click.detail && [...moved.keys()].some((each) => !each.disabled && isUnder(click, each))) toastTooLate();
    else handAt = performance.now();
  }

  function scrolled() {
    // A flick rolls on after the finger has left.
    if (byHand()) handAt = performance.now();
    measure();
  }

  const listen = (event, job) => addEventListener(event, job, { capture: true, passive: true, signal: shown.signal });
  for (const event of ["touchmove", "wheel", "keydown"]) listen(event, () => (handAt = performance.now()));
  listen("click", explain);
  listen("scroll", scrolled);
  listen("resize", measure);
  const changes = new MutationObserver(measure);
  for (const part of [root, document.querySelector(".notices")])
    changes.observe(part, { subtree: true, childList: true, characterData: true });
  shown.signal.onabort = () => changes.disconnect();
  return () => shown.abort();
}

/** They end where the scores do, so that a short one leaves the question in sight. */
function placeNotices(root) {
  const above = [...root.querySelectorAll(".banner, .seats")].filter((part) => part.offsetHeight).pop();
  if (!above) return;
  const { bottom, right } = above.getBoundingClientRect();
  const top = root.parentElement.offsetTop;
  for (const [name, pixels] of Object.entries({ top, height: bottom - top + 3, width: right + 8 }))
    document.querySelector(".notices").style.setProperty(`--${name}`, `${pixels}px`);
}
