// Entering the real board: which sections its paths join, and the order of its corners.

import { icon, sprite } from "/static/lib/assets.js";
import { h, range } from "/static/lib/dom.js";
import { useState } from "/static/lib/hooks.js";
import { colourName, list, t, tn } from "/static/lib/i18n.js";
import { announce } from "/static/lib/toast.js";
import { button, note, shape } from "/static/lib/widgets.js";
import { goblin } from "./look.js";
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
  SECTIONS.filter(
    (other) => other !== section && paths.some((pair) => pair.includes(section) && pair.includes(other)),
  );

/** The magic crystal never crosses the centre again, so all must hang together without it. */
function cutOff(paths) {
  const reached = new Set(neighbours(paths, CENTRE).slice(0, 1));
  for (const section of reached) for (const other of neighbours(paths, section)) reached.add(other);
  return SECTIONS.filter((section) => !reached.has(section));
}

function verdict(draft) {
  if (!draft.paths.length)
    return note("info", t("With no paths, the magic crystal may move to any section."));
  if (!canSave(draft)) return note("warn", t("Join the centre to the sections where a game can begin."));
  const lost = cutOff(draft.paths);
  if (!lost.length) return note("good", t("Every section can be reached."));
  return note(
    "warn",
    tn("{n} section is cut off: {sections}.", "{n} sections are cut off: {sections}.", lost.length, {
      sections: list(lost),
    }),
  );
}

const nameOf = (number) => (number === CENTRE ? t("The centre") : t("Section {number}", { number }));

function Plan({ paths, places, change }) {
  const [first, setFirst] = useState(null);
  function pick(number) {
    setFirst(first === null ? number : null);
    if (first !== null && first !== number) change({ paths: toggled(first, number, paths) });
  }
  const lost = paths.length && canSave({ paths }) ? cutOff(paths) : [];
  const recess = (number) => {
    const joined = neighbours(paths, number);
    const props = {
      type: "button",
      class: [number === CENTRE && "middle", lost.includes(number) && "cut-off"],
      style: placed(number, places),
      "aria-label": joined.length
        ? t("{place}, joined to {sections}", { place: nameOf(number), sections: list(joined) })
        : nameOf(number),
      "aria-pressed": first === number,
      onclick: () => pick(number),
    };
    return h("button.recess", props, number === CENTRE ? sprite("kob-magic") : number);
  };
  return h("div.plan", trails(paths, first, places), [...SECTIONS, CENTRE].map(recess));
}

function toggled(other, number, paths) {
  const rest = paths.filter((pair) => !(pair.includes(number) && pair.includes(other)));
  const added = rest.length === paths.length;
  announce(added ? t("The path is added.") : t("The path is removed."));
  return added ? [...paths, [Math.min(number, other), Math.max(number, other)]] : rest;
}

function Corners({ colours, change }) {
  const [first, setFirst] = useState(null);
  function swap(colour) {
    setFirst(first ? null : colour);
    if (first) change({ corners: colours.map((one) => ({ [colour]: first, [first]: colour })[one] ?? one) });
  }
  const corner = (colour) =>
    h(
      "button",
      {
        type: "button",
        class: `hue-${colour}`,
        "aria-label": colourName(colour),
        "aria-pressed": first === colour,
        onclick: () => swap(colour),
      },
      shape(colour),
      goblin(colour),
    );
  return h(
    "div.sightings.four-corners",
    { role: "group", "aria-label": t("The corners, clockwise") },
    colours.map(corner),
    icon("clockwise"),
  );
}
