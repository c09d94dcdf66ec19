// The winding path, with the pawns on it.

import { control, h, image, placesWhere, range, sprite, sum, t } from "/static/lib/ui.js";
import { IN_BOX } from "./look.js";
import "/static/play/measured.js";

export const PYRAMID = sum(Object.values(IN_BOX)) + 1;
const ROW = 1.26;

export function path(view, ui) {
  const across = ui.wide ? 18 : 7;
  const last = view.asks === "lay" ? PYRAMID : view.path.length + 1;
  // A pyramid that begins a row has all of it, and stands large in the middle.
  const grand = last % across === 0;
  const grid = { across, down: Math.ceil((last + 1) / across) + (grand ? 0.7 : 0), last, grand };
  const places = [...range(last), PYRAMID];
  const style = { "--across": across, "--down": grid.down, "aspect-ratio": `${across} / ${grid.down * ROW}` };
  return h(
    "measured-box.desert",
    { class: grand && "grand", style },
    road(places, grid),
    grand && [sprite("tut-oasis", "oasis"), sprite("tut-oasis", "oasis far")],
    places.map((position) => cell(position, view, ui, grid)),
    view.pawns.map((_, seat) => pawn(seat, view, ui, grid)),
  );
}

/** Rows run left to right and back again. A short path ends in the pyramid too. */
function spot(position, { across, last, grand }) {
  const index = Math.min(position, last);
  if (grand && index === last) return { x: (across - 1) / 2, y: last / across + 0.4 };
  const row = Math.floor(index / across);
  const x = row % 2 ? across - 1 - (index % across) : index % across;
  return { x, y: row + 0.07 * Math.sin((x / (across - 1)) * Math.round(across / 7) * 2 * Math.PI) };
}

function road(places, grid) {
  const spots = places.map((position) => spot(position, grid));
  if (grid.grand) spots.splice(-1, 0, { x: spots.at(-2).x, y: spots.at(-1).y - 0.4 });
  const points = spots.map(({ x, y }) => `${x + 0.5},${(y + 0.5) * ROW}`).join(" ");
  const arrow = (row) => `M${row % 2 ? 0.5 : grid.across - 0.5} ${(row + 1) * ROW + 0.1}m-.17-.16l.17 .16l.17-.16`;
  const bends = range(Math.floor(grid.last / grid.across)).map((row) => h("path.bend", { d: arrow(row) }));
  const lines = [h("polyline.verge", { points }), h("polyline.sand", { points })];
  return h("svg.road", { viewBox: `0 0 ${grid.across} ${grid.down * ROW}`, "aria-hidden": true }, lines, bends);
}

function cell(position, view, ui, grid) {
  const { x, y } = spot(position, grid);
  const here = view.asks === "lay" ? view.path.length : view.pawns[view.turn];
  const which = view.prompt?.which?.find(({ to }) => to === position);
  const marked = ui.marked?.to === position || Boolean(which) || isAskedFor(position, view);
  const look = {
    key: position,
    class: [position === here && "here", marked && "marked"],
    style: { "--x": x, "--y": y },
  };
  const kind = position === PYRAMID ? "pyramid" : view.lying.includes(position) && view.path[position - 1];
  const hollow = position ? h("span.hollow", position) : sprite("tut-obelisk");
  if (!kind) return h("span.cell.vacant", { ...look, "aria-hidden": true }, hollow);
  const behind = view.asks === "move" && position <= here;
  const props = { ...look, disabled: !ui.act || view.asks !== "move" || behind || Boolean(view.bot) };
  const move = () => ui.act(which ?? { type: "move", to: position });
  if (position === PYRAMID) return control("button.cell.goal", ui.game.name(kind), move, props, pyramid(view));
  props.class.push(behind && "passed", position > view.saved && "faint");
  const label = t("{tile}, position {position}", { tile: ui.game.name(kind), position });
  return control("button.cell", label, move, props, ui.game.picture(kind));
}

const pyramid = (view) =>
  h("span.summit", sprite("tut-pyramid"), !view.pawns.includes(PYRAMID) && sprite("tut-mask"));

function pawn(seat, view, ui, grid) {
  const position = view.pawns[seat];
  const together = placesWhere(view.pawns, (other) => other === position);
  const { x, y } = spot(position, grid);
  const rank = together.indexOf(seat);
  // Pawns on one place stand in rows of three.
  const right = ((rank % 3) - (Math.min(together.length, 3) - 1) / 2) * 0.26;
  const down = together.length > 3 ? (Math.floor(rank / 3) - 0.5) * 0.3 : 0;
  const kinds = [together.length > 1 && "crowded", seat === view.to_act && "acting"];
  const props = { key: `pawn ${seat}`, class: kinds, style: { "--x": x + right, "--y": y + down } };
  const label = t("{player} is at position {position}", { player: view.players[seat], position });
  return image("span.walker", label, props, ui.game.avatar(seat));
}

/** Whether the table wants this place swept again. */
const isAskedFor = (position, { sweep }) =>
  Boolean(sweep) &&
  (sweep.unsure.includes(position) || sweep.gaps.includes(position) || sweep.gaps.includes(position - 1));
