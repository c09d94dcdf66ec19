// The sixteen sections, their lucky crystals, and the magic crystal.

import { colourName, control, group, h, icon, image, range, seatClass, shape, sprite, t } from "/static/lib/ui.js";
import { gem, goblin } from "./look.js";
import { CENTRE, distance, isPractice, positioned, spot } from "./plan.js";
import "/static/play/measured.js";

/** `open` are the sections that can be touched, `chosen` is the one that was, and `swinging` hides the verdict. */
export function glade(view, ui, { open = [], chosen = view.prompt?.section, onpick, swinging = view.suspense } = {}) {
  const { places } = view.options;
  const at = (swinging && chosen) || view.at;
  // The sections shrink where the tray has placed them.
  const ground = h("div.clearing-ground", { style: { "--fit": places.length ? 0.84 : 1 } }, [
    trails(view.options),
    range(16, 1).map((number) => section(number, view, ui, { open, chosen, onpick, at })),
    view.asks !== "lay" && at !== null && magicCrystal(at, swinging, view, ui),
  ]);
  const label = isPractice(view) ? t("Our own practice board") : t("The board");
  return group("measured-box.glade", label, { class: places.length > 0 && "surveyed" }, ground);
}

/** In hundredths of the board. Without the tray's `places`, the sections lie in four even rows. */
function centreOf(number, { places }) {
  if (places.length || number === CENTRE) return spot(number, places);
  return [((number - 1) % 4) * 25 + 12.5, Math.floor((number - 1) / 4) * 25 + 12.5];
}

/** A path between far sections would seem to join those between them, so only short ones are drawn. */
function trails(options) {
  const lines = options.paths
    .map((pair) => pair.map((number) => centreOf(number, options)))
    .filter(([from, to]) => options.places.length || distance(from, to) < 40)
    .map(([from, to]) => `M${from}L${to}`);
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };
  return h("svg.trails", frame, h("path", { d: lines.join("") }));
}

/** Whether a section stands out as one that may come next. With every section open, none does. */
function isNext(number, view) {
  if (view.asks === "lay") return number === view.crystals.length + 1;
  const areFew = view.goal ? !view.wanted : view.options.paths.length || view.next.length <= 4;
  return areFew && view.next.includes(number);
}

/** The lucky crystal that still lies beside a section. */
const lyingAt = (number, { crystals, found }) =>
  crystals && !found.flat().includes(crystals[number - 1]) && crystals[number - 1];

function section(number, view, { game, marked }, { open, chosen, onpick, at }) {
  const crystal = view.crystals?.[number - 1];
  const lies = lyingAt(number, view);
  const seeker = crystal ? view.tokens.indexOf(crystal) : (view.sought?.indexOf(number) ?? -1);
  const known = view.goblins?.[number - 1];
  const seen = !known && view.seen?.[number - 1];
  const revealed = view.over && known;
  const told = [
    t("Section {number}", { number }),
    lies && game.name(`crystal/${crystal}`),
    seeker >= 0 && t("sought by {player}", { player: view.players[seeker] }),
    known && colourName(known),
    seen && t("shown before"),
  ];
  const props = {
    class: [
      view.crystals && !crystal && "unlaid",
      isNext(number, view) && "next",
      view.asks === "lay" && number === chosen && "resting",
      [marked?.to, marked?.section].includes(number) && "marked",
      number === at && "under",
      revealed && "revealed",
    ],
    style: positioned(centreOf(number, view.options)),
    "aria-pressed": onpick ? number === chosen : null,
    disabled: !open.includes(number),
  };
  const acting = seeker === view.to_act && "acting";
  return control("button.stone", told.filter(Boolean).join(", "), () => onpick(number), props, [
    h("span.number", { "data-number": number }),
    revealed ? goblin(known) : lies && game.picture(`crystal/${crystal}`),
    !revealed && view.taken?.includes(number) === false && h("span.unnamed", gem(null, game)),
    !view.over && seeker >= 0 && h("span.seeker", { class: [seatClass(seeker), acting] }, game.avatar(seeker)),
    !view.over && (known || seen) && h("span.memo", known ? shape(known) : icon("eye")),
  ]);
}

function magicCrystal(at, swinging, view, { game }) {
  const shown = !swinging && view.shown;
  const verdict = shown && view.events.find(({ code }) => code === "right" || code === "wrong")?.code;
  const sign = icon(verdict === "right" ? "check" : "close");
  const beneath = lyingAt(at, view);
  const where =
    at === CENTRE
      ? t("The magic crystal is in the centre.")
      : t("The magic crystal is on section {number}.", { number: at });
  const look = { class: at === CENTRE && "waiting-there", style: positioned(centreOf(at, view.options)) };
  return image("span.magic", shown ? `${where} ${colourName(shown)}` : where, look, [
    sprite("kob-magic"),
    shown
      ? h("span.apparition", { key: `${at} ${shown}` }, goblin(shown))
      : h("span.pendulum", { class: swinging && "swinging" }),
    verdict && h("span.verdict", { key: `verdict ${view.played}`, class: verdict }, sign),
    beneath && game.picture(`crystal/${beneath}`),
  ]);
}
