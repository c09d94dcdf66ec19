// The answers to a question: a theft, the mask, a lid, or which of several tiles was tapped.

import { button, group, h, t } from "/static/lib/ui.js";
import { standings } from "./scorings.js";

export function openQuestion(view, ui) {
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
