// The answers to a question: a theft, the mask, a lid, or which of several tiles was tapped.

import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { button } from "/static/lib/widgets.js";
import { standings } from "./scorings.js";

export function openQuestion(view, ui) {
  const answers = view.prompt?.which ?? view.answers;
  if (!answers.length) return null;
  const may = ui.act && !view.bot;
  if (!may && !view.contest) return null;
  return h(
    "div.papyrus.asking",
    { role: "group", "aria-label": t("Answers"), tabindex: 0 },
    view.contest && standings(view.contest, view, ui.game),
    may &&
      h(
        "div.answers",
        answers.map((action) => answer(action, view, ui)),
      ),
  );
}

function answer(action, view, { game, act }) {
  const choice = (picture, ...label) =>
    h("button.button.answer", { type: "button", onclick: () => act(action) }, picture, label);
  switch (action.type) {
    case "steal": {
      const player = view.players[action.victim];
      const label = t("Steal {tile} from {player}", { tile: game.name(action.tile), player });
      return choice(
        [game.picture(action.tile), game.avatar(action.victim)],
        h("span.clip", { "aria-hidden": true }, player),
        h("span.unseen", label),
      );
    }
    case "move":
      return choice(
        game.picture(view.path[action.to - 1]),
        t("Position {position}", { position: action.to }),
      );
    case "mask":
      return choice(game.picture("mask"), t("Play the mask"));
    case "lid":
      return choice(game.picture("lid"), t("Play a lid"));
    default:
      return button(t("No, thanks"), () => act(action));
  }
}
