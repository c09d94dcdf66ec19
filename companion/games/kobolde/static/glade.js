// The sixteen sections, their lucky crystals, and the magic crystal.

import { icon, sprite } from "/static/lib/assets.js";
import { h, range } from "/static/lib/dom.js";
import { colourName, t } from "/static/lib/i18n.js";
import { seatClass, shape } from "/static/lib/widgets.js";
import "/static/play/measured.js";
import { gem, goblin } from "./look.js";
import { fitted, spot } from "./plan.js";
import { isPractice } from "./practice.js";

const CENTRE = 0;

/** `open` are the sections that can be touched, `chosen` is the one that was, and `swinging` hides the verdict. */
export function glade(
  view,
  ui,
  { open = [], chosen = view.prompt?.section, onpick, swinging = view.suspense } = {},
) {
  const at = (swinging && chosen) || view.at;
  const parts = { open, chosen, onpick, at };
  return h(
    "measured-box.glade",
    {
      class: view.options.places.length > 0 && "surveyed",
      role: "group",
      "aria-label": isPractice(view) ? t("Our own practice board") : t("The board"),
    },
    h(
      "div.clearing-ground",
      { style: { "--fit": fitted(view.options.places) } },
      trails(view.options),
      range(16, 1).map((number) => section(number, view, ui, parts)),
      view.asks !== "lay" && at !== null && magicCrystal(at, swinging, view, ui),
    ),
  );
}

/** In hundredths of the board. */
function centreOf(number, places) {
  if (number === CENTRE && !places.length) return { x: 50, y: 50 };
  if (!places.length)
    return { x: ((number - 1) % 4) * 25 + 12.5, y: Math.floor((number - 1) / 4) * 25 + 12.5 };
  const [x, y] = spot(number, places);
  return { x, y };
}

/** A path between far sections would seem to join those between them, so only short ones are drawn. */
function trails({ paths, places }) {
  const lines = paths
    .map((pair) => pair.map((number) => centreOf(number, places)))
    .filter(([from, to]) => places.length || Math.hypot(from.x - to.x, from.y - to.y) < 40)
    .map(([from, to]) => `M${from.x} ${from.y}L${to.x} ${to.y}`);
  return h(
    "svg.trails",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    h("path", { d: lines.join("") }),
  );
}

function placed(number, { options }) {
  const { x, y } = centreOf(number, options.places);
  return { left: `${x}%`, top: `${y}%` };
}

/** The lucky crystal that still lies beside a section. */
const lyingAt = (number, { crystals, found }) =>
  crystals && !found.flat().includes(crystals[number - 1]) && crystals[number - 1];

function section(number, view, ui, { open, chosen, onpick, at }) {
  const crystal = view.crystals?.[number - 1];
  const lies = lyingAt(number, view);
  const seeker = crystal ? view.tokens.indexOf(crystal) : (view.sought?.indexOf(number) ?? -1);
  const known = view.goblins?.[number - 1];
  const seen = !known && view.seen?.[number - 1];
  const marked = [ui.marked?.to, ui.marked?.section].includes(number);
  const next =
    view.asks === "lay"
      ? number === view.crystals.length + 1
      : (view.goal ? !view.wanted : view.options.paths.length || view.next.length <= 4) && view.next.includes(number);
  const told = [
    t("Section {number}", { number }),
    lies && ui.game.name(`crystal/${crystal}`),
    seeker >= 0 && t("sought by {player}", { player: view.players[seeker] }),
    known && colourName(known),
    seen && t("shown before"),
  ];
  return h(
    "button.stone",
    {
      type: "button",
      class: [
        view.crystals && !crystal && "unlaid",
        next && "next",
        view.asks === "lay" && number === chosen && "resting",
        marked && "marked",
        number === at && "under",
        view.over && known && "revealed",
      ],
      style: placed(number, view),
      "aria-label": told.filter(Boolean).join(", "),
      "aria-pressed": onpick ? number === chosen : null,
      disabled: !open.includes(number),
      onclick: () => onpick(number),
    },
    h("span.number", { "data-number": number }),
    view.over && known ? goblin(known) : lies && ui.game.picture(`crystal/${crystal}`),
    view.taken?.includes(number) === false && !(view.over && known) && h("span.unnamed", gem(null, ui.game)),
    seeker >= 0 &&
      !view.over &&
      h(
        "span.seeker",
        { class: [seatClass(seeker), seeker === view.to_act && "acting"] },
        ui.game.avatar(seeker),
      ),
    !view.over && (known || seen) && h("span.memo", known ? shape(known) : icon("eye")),
  );
}

function magicCrystal(at, swinging, view, { game }) {
  const shown = !swinging && view.shown;
  const verdict = shown && view.events.find(({ code }) => code === "right" || code === "wrong")?.code;
  const beneath = lyingAt(at, view);
  const where =
    at === CENTRE
      ? t("The magic crystal is in the centre.")
      : t("The magic crystal is on section {number}.", { number: at });
  return h(
    "span.magic",
    {
      class: at === CENTRE && "waiting-there",
      style: placed(at, view),
      role: "img",
      "aria-label": [where, shown && colourName(shown)].filter(Boolean).join(" "),
    },
    sprite("kob-magic"),
    shown
      ? h("span.apparition", { key: `${at} ${shown}` }, goblin(shown))
      : h("span.pendulum", { class: swinging && "swinging" }),
    verdict &&
      h(
        "span.verdict",
        { key: `verdict ${view.played}`, class: verdict },
        icon(verdict === "right" ? "check" : "close"),
      ),
    beneath && game.picture(`crystal/${beneath}`),
  );
}
