// The tagged pieces of the table's game: those that are laid, in their order, and the rest.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** One game's tags, with their pieces named as the game names them. */
export const tagsOf = (sim, { id }) =>
  sim.pieces
    .filter(({ piece }) => piece.startsWith(`${id}/`))
    .map((tag) => ({ ...tag, piece: tag.piece.slice(id.length + 1) }));

export function pieces(sim, state, game, own, tap) {
  const all = tagsOf(sim, game);
  const laid = all.filter((tag) => tag.laid).sort((one, other) => one.laid - other.laid);
  const tray = (label, tags, kind) =>
    tags.length > 0 &&
    h(
      "section.tray",
      { key: kind, class: kind, "aria-label": label },
      tags.map((tag) => piece(tag, state, game, own, tap)),
    );
  return h(
    "div.felt",
    { "data-of": game.id, style: { "--across": own.ACROSS ?? 12 } },
    tray(t("Laid out"), laid, "laid"),
    tray(
      t("Beside the board"),
      all.filter((tag) => !tag.laid),
      "loose",
    ),
  );
}

function piece(tag, state, game, own, tap) {
  const name = game.name(tag.piece);
  const label = tag.laid ? t("{tile}, position {position}", { tile: name, position: tag.laid }) : name;
  return h(
    "button.tagged",
    {
      key: tag.uid,
      type: "button",
      class: own.isGone?.(tag, state) && "gone",
      "data-place": tag.laid,
      "aria-label": label,
      title: label,
      onclick: (event) => tap(tag, event),
    },
    game.picture(tag.piece),
    h("span.on-piece", own.standingOn?.(tag, state, game)),
  );
}
