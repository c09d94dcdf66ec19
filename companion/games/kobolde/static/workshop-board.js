// Entering the real board: which sections its paths join, and the order of its corners.

import {
  announce, button, control, group, h, icon, list, note, range, sprite, t, tn, useState,
} from "/static/lib/ui.js";
import { goblinButton } from "./look.js";
import { CENTRE, placed, trails } from "./plan.js";

const SECTIONS = range(16, 1);

export const canSave = ({ paths }) => !paths.length || neighbours(paths, CENTRE).length > 0;

export const editor = (draft, change) => [
  h("h2.unseen", t("Paths")),
  h("p.lead-in", t("Touch two sections that a path joins. Touch the same two again to remove it.")),
  h(Plan, { paths: draft.paths, places: draft.places, change }),
  h("div", { role: "status" }, verdict(draft)),
  draft.paths.length > 0 && button(t("Remove all paths"), () => change({ paths: [] }), { class: "danger" }),
  h("h2", t("Corners")),
  h("p.lead-in", t("The goblins as they sit round your board. Touch two to swap them.")),
  h(Corners, { colours: draft.corners, change }),
];

const neighbours = (paths, section) =>
  SECTIONS.filter((other) => other !== section && paths.some((pair) => joins(pair, section, other)));

const joins = (pair, one, other) => pair.includes(one) && pair.includes(other);

/** The magic crystal never crosses the centre again, so all must hang together without it. */
function cutOff(paths) {
  const reached = new Set(neighbours(paths, CENTRE).slice(0, 1));
  for (const section of reached) for (const other of neighbours(paths, section)) reached.add(other);
  return SECTIONS.filter((section) => !reached.has(section));
}

function verdict(draft) {
  if (!draft.paths.length) return note("info", t("With no paths, the magic crystal may move to any section."));
  if (!canSave(draft)) return note("warn", t("Join the centre to the sections where a game can begin."));
  const lost = cutOff(draft.paths);
  if (!lost.length) return note("good", t("Every section can be reached."));
  const [n, sections] = [lost.length, list(lost)];
  return note(
    "warn",
    tn("{n} section is cut off: {sections}.", "{n} sections are cut off: {sections}.", n, { sections }),
  );
}

/** Gives the first of two things that are being chosen, and a function that chooses one. */
function usePair(onpair) {
  const [first, setFirst] = useState(null);
  function choose(one) {
    setFirst(first === null ? one : null);
    if (first !== null && first !== one) onpair(first, one);
  }
  return [first, choose];
}

function Plan({ paths, places, change }) {
  const [first, choose] = usePair((one, other) => change({ paths: toggled(one, other, paths) }));
  const lost = paths.length && canSave({ paths }) ? cutOff(paths) : [];
  function recess(number) {
    const place = number === CENTRE ? t("The centre") : t("Section {number}", { number });
    const sections = list(neighbours(paths, number));
    const label = sections ? t("{place}, joined to {sections}", { place, sections }) : place;
    const kinds = [number === CENTRE && "middle", lost.includes(number) && "cut-off"];
    const props = { class: kinds, style: placed(number, places), "aria-pressed": first === number };
    const face = number === CENTRE ? sprite("kob-magic") : number;
    return control("button.recess", label, () => choose(number), props, face);
  }
  return h("div.plan", trails(paths, first, places), [...SECTIONS, CENTRE].map(recess));
}

function toggled(other, number, paths) {
  const rest = paths.filter((pair) => !joins(pair, number, other));
  const added = rest.length === paths.length;
  announce(added ? t("The path is added.") : t("The path is removed."));
  return added ? [...paths, [Math.min(number, other), Math.max(number, other)]] : rest;
}

function Corners({ colours, change }) {
  const swap = (one, other) =>
    change({ corners: colours.map((each) => ({ [one]: other, [other]: one })[each] ?? each) });
  const [first, choose] = usePair(swap);
  const corners = colours.map((colour) => goblinButton(colour, choose, { "aria-pressed": first === colour }));
  return group("div.sightings.four-corners", t("The corners, clockwise"), corners, icon("clockwise"));
}
