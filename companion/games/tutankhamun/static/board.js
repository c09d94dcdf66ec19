// Tutankhamun's part of the page: whichever of the path, the treasures and the scorings is wanted now.

import { button, calm, group, h, icon, image, range, segments, t } from "/static/lib/ui.js";
import { pictured, trumpsOf } from "./look.js";
import { laying, quickTools, turnRound } from "./palette.js";
import { path } from "./path.js";
import { countdown, freshScorings, pastScorings, standings, treasures } from "./scorings.js";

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

/** A theft, the mask, a lid, or which of several tiles was tapped. */
function openQuestion(view, ui) {
  const answers = view.prompt?.which ?? view.answers;
  const may = ui.act && !view.bot;
  if (!answers.length || !(may || view.contest)) return null;
  return group("div.papyrus.asking", t("Answers"), { tabindex: 0 }, [
    view.contest && standings(view.contest, view, ui.game),
    may && h("div.answers", answers.map((action) => answer(action, view, ui))),
  ]);
}

function answer(action, view, { game, act }) {
  const { type, to, tile, victim } = action;
  const choice = (piece, ...label) =>
    h("button.button.answer", { onclick: () => act(action) }, game.picture(piece), label);
  if (type === "move") return choice(view.path[to - 1], t("Position {position}", { position: to }));
  if (type === "mask") return choice("mask", t("Play the mask"));
  if (type === "lid") return choice("lid", t("Play a lid"));
  if (type !== "steal") return button(t("No, thanks"), () => act(action));
  const player = view.players[victim];
  const label = t("Steal {tile} from {player}", { tile: game.name(tile), player });
  return choice(tile, game.avatar(victim), h("span.clip", { "aria-hidden": true }, player), h("span.unseen", label));
}
