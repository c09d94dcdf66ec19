// The view for a TV or a tablet: everything at once, and nothing to press.

import { change } from "../lib/api.js";
import { h, icon, render, sprite, t, useTable } from "../lib/ui.js";
import { botMove } from "../play/panels.js";
import { LiveView } from "../play/view.js";
import { Alerts } from "./alerts.js";
import { keepAwake } from "./awake.js";
import { narrate } from "./narrator.js";
import { start } from "./start.js";
import { voiceButton } from "./voice.js";

// As in tv.css. A smaller screen gets the phone's layout.
const large = matchMedia("(min-width: 56em) and (min-height: 31em), (min-width: 44em) and (orientation: portrait)");
large.addEventListener("change", () => change({}));

function Tv() {
  const { state } = useTable();
  if (state.game) return h(LiveView, { state, panel: botMove, wide: large.matches });
  const text = t("Start a game with its card or on a phone, and it shows here.");
  return h("div.idle", sprite("logo"), h("h1", "Boardside"), h("p", text));
}

function Controls() {
  useTable();
  return [h("a.round", { href: "/", "aria-label": t("Back") }, icon("back")), voiceButton()];
}

await start();
render(h(Tv), document.getElementById("screen"));
render(h(Controls), document.getElementById("controls"));
render(h(Alerts, { readOnly: true }), document.getElementById("alerts"));
narrate();
keepAwake();
