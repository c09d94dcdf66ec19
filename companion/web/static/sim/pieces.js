// Tagged pieces on the felt: those that are laid, in their order, and the rest.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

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
  const inPlay = (tag) =>
    piece(tag, game, tap, {
      gone: own.isGone?.(tag, state),
      above: own.standingOn?.(tag, state, game),
      style: tag.laid && own.plan?.placed(tag.laid),
    });
  return h(
    "div.felt",
    { "data-of": game.id, style: { "--across": own.ACROSS ?? 12 } },
    laid.length > 0 &&
      group(t("Laid out"), ["laid", own.plan && "planned"], own.plan?.ground(state), laid.map(inPlay)),
    loose.length > 0 && group(t("Beside the board"), ["loose"], loose.map(inPlay)),
  );
}

/** Whole boxes, with nothing laid. `above(tag)` gives what stands on a piece. */
export function boxes(sim, games, tap, above) {
  const box = (game) => {
    const all = tagsOf(sim, game).map((tag) =>
      piece({ ...tag, laid: null }, game, tap, { above: above?.(tag) }),
    );
    return all.length > 0 && group(game.title, ["loose", "boxed"], all);
  };
  return h("div.felt", { key: "boxes" }, games.map(box));
}

const group = (label, kinds, ...content) =>
  h("section.tray", { key: label, class: kinds, "aria-label": label }, content);

/** A piece's picture, the way round that it lies. */
export const lying = ({ turns }, picture) =>
  turns ? h("span.lying", { style: { transform: `rotate(${90 * turns}deg)` } }, picture) : picture;

function piece(tag, game, tap, { gone, above, style }) {
  const name = game.name(tag.piece);
  const label = tag.laid ? t("{tile}, position {position}", { tile: name, position: tag.laid }) : name;
  return h(
    "button.tagged",
    {
      key: tag.uid,
      type: "button",
      class: gone && "gone",
      style: style || {},
      "data-place": tag.laid,
      "aria-label": label,
      title: label,
      onclick: (event) => tap(tag, event),
    },
    lying(tag, game.picture(tag.piece)),
    h("span.on-piece", above),
  );
}
