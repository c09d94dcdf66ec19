// The winding path, with the pawns on it.

import { sprite } from "/static/lib/assets.js";
import { h, range, s } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";

export const PYRAMID = 70;
const ROW = 1.2;

export function path(view, ui) {
  const across = ui.wide ? 15 : 7;
  const last = view.asks === "lay" ? PYRAMID : view.path.length + 1;
  const grid = { across, down: Math.ceil((last + 1) / across), last };
  const places = [...range(last), PYRAMID];
  return h(
    "div.desert",
    { style: { "--across": across, "--down": grid.down, "aspect-ratio": `${across} / ${grid.down * ROW}` } },
    road(places, grid),
    places.map((position) => cell(position, view, ui, grid)),
    view.pawns.map((_, seat) => pawn(seat, view, ui, grid)),
  );
}

/** Rows run left to right and back again. A short path ends in the pyramid too. */
function spot(position, { across, last }) {
  const index = Math.min(position, last);
  const row = Math.floor(index / across);
  return { x: row % 2 ? across - 1 - (index % across) : index % across, y: row };
}

function road(places, grid) {
  const points = places.map((position) => spot(position, grid)).map(({ x, y }) => `${x + 0.5},${(y + 0.5) * ROW}`);
  const line = (name) => s("polyline", { class: name, points: points.join(" ") });
  return s("svg.road", { viewBox: `0 0 ${grid.across} ${grid.down * ROW}`, "aria-hidden": true }, line("verge"), line("sand"));
}

function cell(position, view, ui, grid) {
  const { x, y } = spot(position, grid);
  const here = view.asks === "lay" ? view.path.length : view.pawns[view.turn];
  const which = view.prompt?.which?.find(({ to }) => to === position);
  const marked = ui.marked?.to === position || Boolean(which);
  const props = { key: position, class: [position === here && "here", marked && "marked"], style: { "--x": x, "--y": y } };
  const kind = position === PYRAMID ? "pyramid" : view.lying.includes(position) && view.path[position - 1];
  if (!kind) return h("span.cell.vacant", { ...props, "aria-hidden": true }, position ? h("span.hollow", position) : sprite("tut-obelisk"));
  const name = ui.game.name(kind);
  const behind = view.asks === "move" && position <= here;
  return h(
    "button.cell",
    {
      ...props,
      class: [...props.class, behind && "passed"],
      type: "button",
      "aria-label": position === PYRAMID ? name : t("{tile}, position {position}", { tile: name, position }),
      disabled: !ui.act || view.asks !== "move" || behind || Boolean(view.bot),
      onclick: () => ui.act(which ?? { type: "move", to: position }),
    },
    position === PYRAMID ? pyramid(view) : ui.game.picture(kind),
  );
}

const pyramid = (view) => h("span.summit", sprite("tut-pyramid"), !view.pawns.includes(PYRAMID) && sprite("tut-mask"));

function pawn(seat, view, ui, grid) {
  const position = view.pawns[seat];
  const together = view.pawns.map((_, other) => other).filter((other) => view.pawns[other] === position);
  const { x, y } = spot(position, grid);
  const rank = together.indexOf(seat);
  const inRow = Math.min(together.length, 3);
  const aside = { x: ((rank % 3) - (inRow - 1) / 2) * 0.26, y: together.length > 3 ? (Math.floor(rank / 3) - 0.5) * 0.3 : 0 };
  return h(
    "span.walker",
    {
      key: `pawn ${seat}`,
      class: [together.length > 1 && "crowded", seat === view.to_act && "acting"],
      style: { "--x": x + aside.x, "--y": y + aside.y },
      role: "img",
      "aria-label": t("{player} is at position {position}", { player: view.players[seat], position }),
    },
    ui.game.avatar(seat),
  );
}
