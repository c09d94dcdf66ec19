// Entering tiles by hand: while the path is laid, and all through a quick game.

import { h } from "/static/lib/dom.js";
import { useDraft } from "/static/lib/hooks.js";
import { t, tn } from "/static/lib/i18n.js";
import { confirmed } from "/static/lib/sheet.js";
import { button, segments } from "/static/lib/widgets.js";
import { askScoring, askVictim } from "./entry.js";
import { IN_BOX, KINDS } from "./look.js";
import { PYRAMID } from "./path.js";
import { anotherPass, needsAnotherPass } from "./sweep.js";

/** `left` gives the number of tiles of a kind that can still be chosen. */
const palette = (kinds, left, game, onpick, ...more) =>
  h(
    "div.palette",
    kinds.map((kind) =>
      h(
        "button.swatch",
        {
          type: "button",
          disabled: !left(kind),
          "aria-label": `${game.name(kind)}, ${tn("{n} left", "{n} left", left(kind))}`,
          onclick: () => onpick(kind),
        },
        game.picture(kind),
        h("small", { "data-count": left(kind) }),
      ),
    ),
    more,
  );

export function laying(view, { game, act }) {
  const left = (kind) => IN_BOX[kind] - view.path.filter((laid) => laid === kind).length;
  const missing = PYRAMID - 1 - view.path.length;
  const finish = async () => {
    const text = tn(
      "{n} tile is not laid. The game goes on without it.",
      "{n} tiles are not laid. The game goes on without them.",
      missing,
    );
    if (await confirmed(t("Start with a short path?"), text, t("Start")))
      act({ type: "start" }, { anyTurn: true });
  };
  const shortPath = view.path.length > 0 && button(t("That is all"), finish);
  if (needsAnotherPass(view)) return anotherPass(view, { game }, shortPath);
  return [
    h(
      "div.row",
      h("small.soft.grow", t("Sweep the wand along the path from the start, or touch each tile here.")),
      shortPath,
    ),
    palette(Object.keys(IN_BOX), left, game, (tile) => act({ type: "lay", tile })),
  ];
}

export const quickTools = (view, ui) => !view.answers.length && h(QuickTools, { view, ui });

function QuickTools({ view, ui }) {
  const tools = [
    ["take", t("Take")],
    ["clear", t("Clear")],
    ["score", t("Score")],
  ].slice(view.asks === "clear" ? 1 : 0);
  const [chosen, choose] = useDraft("tutankhamun.tool", view.id);
  // Where nobody has entered a turn, a phone that comes new to the game must not begin to.
  const wanted = chosen ?? (view.asks === "take" && view.to_act === null ? "score" : null);
  const tool = tools.find(([name]) => name === wanted)?.[0] ?? tools[0][0];
  const left = (kind) => view.left[kind];
  const enter = (tile) =>
    tool === "score"
      ? askScoring(tile, view, ui)
      : ui.act({ type: tool, tile, ...taker(tool, ui) }, { anyTurn: tool === "clear" });
  return h(
    "div.tools",
    segments(t("What happens to the tile"), tools, tool, choose),
    palette(
      tool === "score" ? KINDS : Object.keys(IN_BOX),
      left,
      ui.game,
      enter,
      tool === "take" && pyramidSwatch(ui),
    ),
    tool === "take" ? takers(view, ui) : endings(view, ui),
  );
}

const taker = (tool, { turn }) => (tool === "take" && turn.seat != null ? { seat: turn.seat } : {});

const pyramidSwatch = (ui) =>
  h(
    "button.swatch",
    {
      type: "button",
      "aria-label": ui.game.name("pyramid"),
      onclick: () => ui.act({ type: "pyramid", ...taker("take", ui) }),
    },
    ui.game.picture("pyramid"),
  );

/** For a turn out of order, after one that nobody entered. */
function takers(view, ui) {
  const walking = view.players.map((name, seat) => [seat, [ui.game.avatar(seat), h("span.unseen", name)]]);
  return segments(
    t("Who takes it"),
    walking.filter(([seat]) => !view.arrived.includes(seat)),
    ui.turn.seat ?? view.turn,
    (seat) => ui.setTurn({ seat }),
  );
}

function endings(view, ui) {
  const finish = async () => {
    if (
      await confirmed(
        t("All at the pyramid?"),
        t("The game ends, and the lowest score wins."),
        t("End the game"),
      )
    )
      ui.act({ type: "finish" }, { anyTurn: true });
  };
  return h(
    "div.row.even",
    view.asks === "take" && button(t("A theft"), () => askVictim(view, ui), { disabled: !view.left.coins }),
    button(t("All at the pyramid?"), finish, { disabled: !view.can_finish }),
  );
}
