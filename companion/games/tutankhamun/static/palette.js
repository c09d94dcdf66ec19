// Entering tiles: while the path is laid, where a sweep has left something open, and all through a quick game.

import { post, pressButton } from "/static/lib/api.js";
import { askSeat, button, confirming, control, h, range, segments, t, tn, useDraft } from "/static/lib/ui.js";
import { askScoring } from "./entry.js";
import { IN_BOX, KINDS } from "./look.js";
import { PYRAMID } from "./path.js";

const NAMED = 8;

/** `left` gives the number of tiles of a kind that can still be chosen. */
function palette(kinds, left, game, onpick, ...more) {
  function swatch(kind) {
    const label = `${game.name(kind)}, ${tn("{n} left", "{n} left", left(kind))}`;
    const face = [game.picture(kind), h("small", { "data-count": left(kind) })];
    return control("button.swatch", label, () => onpick(kind), { disabled: !left(kind) }, face);
  }
  return h("div.palette", kinds.map(swatch), more);
}

export function laying(view, { game, act }) {
  const left = (kind) => IN_BOX[kind] - view.path.filter((laid) => laid === kind).length;
  const warning = tn(
    "{n} tile is not laid. The game goes on without it.",
    "{n} tiles are not laid. The game goes on without them.",
    PYRAMID - 1 - view.path.length,
  );
  const start = confirming(t("Start with a short path?"), warning, t("Start"), () =>
    act({ type: "start" }, { anyTurn: true }),
  );
  const shortPath = view.path.length > 0 && button(t("That is all"), start);
  if (needsAnotherPass(view)) return anotherPass(view, { game }, shortPath);
  const advice = h("small.soft.grow", t("From the start, tap each tile or sweep along the path. Or touch each here."));
  const lay = (tile) => act({ type: "lay", tile });
  return [h("div.row", advice, shortPath), palette(Object.keys(IN_BOX), left, game, lay)];
}

export const quickTools = (view, ui) => !view.answers.length && h(QuickTools, { view, ui });

function QuickTools({ view, ui }) {
  const { game, act, turn } = ui;
  const labels = { ...(view.asks !== "clear" && { take: t("Take") }), clear: t("Clear"), score: t("Score") };
  const [chosen, choose] = useDraft("tutankhamun.tool", view.id);
  // Where nobody has entered a turn, a phone that comes new to the game must not begin to.
  const wanted = chosen ?? (view.asks === "take" && view.to_act === null ? "score" : null);
  const tool = wanted in labels ? wanted : Object.keys(labels)[0];
  const enter = {
    take: (tile) => act({ type: "take", tile, seat: turn.seat }),
    clear: (tile) => act({ type: "clear", tile }, { anyTurn: true }),
    score: (tile) => askScoring(tile, view, ui),
  }[tool];
  const arrive = () => act({ type: "pyramid", seat: turn.seat });
  const pyramid = tool === "take" && control("button.swatch", game.name("pyramid"), arrive, game.picture("pyramid"));
  return h(
    "div.tools",
    segments(t("What happens to the tile"), Object.entries(labels), tool, choose),
    palette(tool === "score" ? KINDS : Object.keys(IN_BOX), (kind) => view.left[kind], game, enter, pyramid),
    tool === "take" ? takers(view, ui) : endings(view, ui),
  );
}

/** For a turn out of order, after one that nobody entered. */
function takers(view, ui) {
  const walking = range(view.players.length).filter((seat) => !view.arrived.includes(seat));
  const choices = walking.map((seat) => [seat, [ui.game.avatar(seat), h("span.unseen", view.players[seat])]]);
  return segments(t("Who takes it"), choices, ui.turn.seat ?? view.turn, (seat) => ui.setTurn({ seat }));
}

function endings(view, { game, act }) {
  async function rob() {
    const victim = await askSeat(t("Who was robbed?"), view.players, game);
    if (victim !== undefined) act({ type: "theft", victim }, { anyTurn: true });
  }
  const warning = t("The game ends, and the lowest score wins.");
  const end = confirming(t("All at the pyramid?"), warning, t("End the game"), () =>
    act({ type: "finish" }, { anyTurn: true }),
  );
  return h(
    "div.row.even",
    view.asks === "take" && button(t("A theft"), rob, { disabled: !view.left.coins }),
    button(t("All at the pyramid?"), end, { disabled: !view.can_finish }),
  );
}

/** The palette would put a missed tile at the end of the path, so it gives way to this. */
const needsAnotherPass = ({ sweep }) => Boolean(sweep) && sweep.missing.length <= NAMED;

/** `shortPath` is the button that starts without the missing tiles. */
function anotherPass({ sweep }, { game }, shortPath) {
  const unread = (kind) => h("span", game.picture(kind), h("small.clip", game.name(kind)));
  if (sweep.missing.length)
    return h(
      "div.another-pass",
      h("div.row", h("b.grow", t("Not read yet")), shortPath),
      h("div.unread", sweep.missing.map(unread)),
      h("small.soft", t("Leave them where they lie. Sweep over them and their neighbours, or the whole path.")),
    );
  const warning = t("The order may be wrong. You can correct the path from the menu.");
  const accept = confirming(t("Start without another sweep?"), warning, t("Start"), () =>
    post("/api/gestures", { hold: "no" }),
  );
  const advice = h("small.soft.grow", t("Sweep over the marked tiles and their neighbours again."));
  return sweep.unsure.length > 0 && h("div.row", advice, button(t("That is all"), accept));
}

/** The answers to the table's question whether the path was swept from the wrong end. */
export function turnRound({ question }, { act }) {
  if (!act || question?.code !== "ask_turn_round") return null;
  const answer = (label, name) => button(label, () => pressButton(name));
  return h("div.papyrus.asking", h("div.answers", answer(t("Turn it round"), "green"), answer(t("It is right"), "no")));
}
