// Tagged pieces on the felt: those that are laid, in their order, the rest, and the table's own cards.

import { control, h, t } from "../lib/ui.js";

/** One game's tags, with their pieces named as the game names them. */
export const tagsOf = (sim, { id }) =>
  sim.pieces
    .filter(({ piece }) => piece.startsWith(`${id}/`))
    .map((tag) => ({ ...tag, piece: tag.piece.slice(id.length + 1) }));

/** The pieces of the table's game. `own` is its sim.js. */
export function pieces(sim, state, game, own, tap) {
  const all = tagsOf(sim, game);
  const laid = all.filter((tag) => tag.laid).sort((one, other) => one.laid - other.laid);
  const loose = all.filter((tag) => !tag.laid);
  function inPlay(tag) {
    const look = { class: own.isGone?.(tag, state) && "gone", style: (tag.laid && own.plan?.placed(tag.laid)) || {} };
    return piece(tag, game, tap, own.standingOn?.(tag, state, game), look);
  }
  return h(
    "div.felt",
    { "data-of": game.id, style: { "--across": own.ACROSS ?? 12 } },
    heap(t("Laid out"), ["laid", own.plan && "planned"], laid.map(inPlay), own.plan?.ground(state)),
    heap(t("Beside the board"), ["loose"], loose.map(inPlay)),
  );
}

/** Whole boxes, with nothing laid. `above(tag)` gives what stands on a piece. */
export function boxes(sim, games, tap, above) {
  const boxed = (game) => tagsOf(sim, game).map((tag) => piece({ ...tag, laid: null }, game, tap, above?.(tag)));
  return h("div.felt", { key: "boxes" }, games.map((game) => heap(game.title, ["loose", "boxed"], boxed(game))));
}

const heap = (label, kinds, tags, ground) =>
  tags.length > 0 && h("section.tray", { key: label, class: kinds, "aria-label": label }, ground, tags);

const tagged = (tag, label, tap, content, props) =>
  control("button.tagged", label, (event) => tap(tag, event), { key: tag.uid, ...props }, content);

export function cardRow(sim, cards, tap) {
  const label = (tag) => t("Card: {name}", { name: cards.name(tag.piece) });
  const paper = (tag) => tagged(tag, label(tag), tap, cards.picture(tag.piece));
  return h("section.card-row", { "aria-label": t("Cards") }, tagsOf(sim, cards).map(paper));
}

/** A piece's picture, the way round that it lies. */
export const lying = ({ turns }, picture) =>
  turns ? h("span.lying", { style: { transform: `rotate(${90 * turns}deg)` } }, picture) : picture;

function piece(tag, game, tap, above, look) {
  const name = game.name(tag.piece);
  const label = tag.laid ? t("{tile}, position {position}", { tile: name, position: tag.laid }) : name;
  const content = [lying(tag, game.picture(tag.piece)), h("span.on-piece", above)];
  return tagged(tag, label, tap, content, { "data-place": tag.laid, ...look });
}
