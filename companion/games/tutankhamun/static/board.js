// Tutankhamun's part of the page: whichever of the path, the treasures and the scorings is wanted now.

import { calm, group, h, icon, image, range, segments, t } from "/static/lib/ui.js";
import { countdown } from "./countdown.js";
import { pictured, trumpsOf } from "./look.js";
import { laying, quickTools } from "./palette.js";
import { path } from "./path.js";
import { openQuestion } from "./questions.js";
import { freshScorings, pastScorings } from "./scorings.js";
import { turnRound } from "./sweep.js";
import { treasures } from "./treasures.js";

export const canHint = (view) => Boolean(view.path) && view.to_act != null;

export const shows = (event) => event.code === "scored";

export const holdings = (view, seat, { game }) =>
  trumpsOf(view, seat).map((piece) => pictured("span.trinket", [piece], game));

export function board(view, ui) {
  if (ui.wide) return everything(view, ui);
  if (view.asks === "lay") {
    const ahead = withUnsent(view, ui);
    return [pane(t("Path"), path(ahead, ui)), ui.act && laying(ahead, ui)];
  }
  const question = turnRound(view, ui) || openQuestion(view, ui);
  const tabs = tabsOf(view, ui);
  const [name, label, , content] =
    tabs.find(([tab]) => tab === ui.lasting.tab) ?? tabs[view.over && ui.live ? tabs.length - 1 : 0];
  const labels = tabs.map(([tab, text, picture]) => [tab, [icon(picture), text]]);
  const choose = (tab) => {
    ui.setLasting({ tab });
    ui.setTurn({ seen: true });
  };
  return [
    !(view.over && name === "scores") && freshScorings(view, ui),
    question,
    clearing(view, ui),
    pane(label, content(view, ui), name),
    segments(t("View"), labels, name, choose),
  ];
}

/** The path with the tiles that are on their way to the table. Those after `saved` are faint. */
function withUnsent(view, { unsent }) {
  const tiles = unsent.filter(({ type }) => type === "lay").map(({ tile }) => tile);
  const saved = view.path.length;
  const lying = [...view.lying, ...range(tiles.length, saved + 1)];
  return { ...view, saved, lying, path: [...view.path, ...tiles] };
}

const tabsOf = (view, ui) =>
  [
    view.path && ["path", t("Path"), "path", path],
    !view.path && ui.act && !view.over && ["tiles", t("Tiles"), "grid", quickTools],
    ["treasures", t("Treasures"), "trophy", treasures],
    ["scores", t("Points"), "chart", (view, ui) => h("div.stack", countdown(view), pastScorings(view, ui))],
  ].filter(Boolean);

const pane = (label, content, key = "path") => group("div.scroll", label, { key, tabindex: 0 }, content);

const everything = (view, ui) => [
  h("div.overview", view.path ? path(view, ui) : countdown(view, 900)),
  h("div.underneath", treasures(view, ui), h("div.news", freshScorings(view, ui), turnRound(view, ui) || openQuestion(view, ui))),
  clearing(view, ui),
];

function clearing(view, { game }) {
  if (!view.cleared?.length || view.over || view.options.on_screen) return null;
  const kinds = view.cleared.map((position) => view.path[position - 1]);
  const names = kinds.map((kind) => game.name(kind)).join(", ");
  const swept = image("span.swept", names, kinds.map((kind) => h("span", game.picture(kind))));
  return h("div.clearing", h("b", t("Clear away")), swept);
}

/** Brings the place that matters into sight, once for each change, and then leaves the scrolling to the player. */
export function drawn(root, view, ui) {
  const spot = root.querySelector(".cell.marked") ?? root.querySelector(".cell.here");
  const scroller = spot?.closest(".scroll");
  if (!scroller || (ui.turn.spot === spot && ui.turn.scroller === scroller)) return;
  const known = ui.lasting.scroller === scroller;
  Object.assign(ui.turn, { spot, scroller });
  ui.lasting.scroller = scroller;
  const room = scroller.clientHeight - spot.offsetHeight;
  // While laying, what lies behind matters; in play, what lies ahead.
  const above = view.asks === "lay" ? 0.7 * room : Math.min(0.25 * spot.offsetHeight, room / 2);
  scroller.scrollTo({ top: spot.offsetTop - above, behavior: known && !calm() ? "smooth" : "auto" });
}
