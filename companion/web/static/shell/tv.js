// The view for a TV or a tablet: everything at once, and nothing to press.

import { icon, sprite } from "../lib/assets.js";
import { h, patch } from "../lib/dom.js";
import { wear } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { change, watch } from "../lib/state.js";
import { liveView } from "../play/live.js";
import { botMove } from "../play/panels.js";
import { showAlerts } from "./alerts.js";
import { keepAwake } from "./awake.js";
import { narrate } from "./narrator.js";
import { start } from "./start.js";
import { voiceButton } from "./voice.js";

await start();
const screen = document.getElementById("screen");
// As in tv.css. A smaller screen gets the phone's layout.
const large = matchMedia("(min-width: 56em) and (min-height: 31em), (min-width: 44em) and (orientation: portrait)");
large.addEventListener("change", () => change({}));
const draw = liveView(screen, null, { panel: botMove, tv: large });
showAlerts(document.getElementById("alerts"), { readOnly: true });
narrate();
keepAwake();
watch((state) => {
  const back = h("a.round", { href: "/", "aria-label": t("Back") }, icon("back"));
  patch(document.getElementById("controls"), back, voiceButton());
  if (state.game) return draw(state);
  wear(null);
  patch(
    screen,
    h(
      "div.idle",
      sprite("logo"),
      h("h1", "Boardside"),
      h("p", t("Start a game with its card or on a phone, and it shows here.")),
    ),
  );
});
