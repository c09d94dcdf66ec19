// Tells each new line of the table once, aloud and to screen readers.

import { loadedGame, loadGame, outlines, position, table, watch, words } from "../lib/api.js";
import { announce, colourName, seatColour } from "../lib/ui.js";
import { speak } from "./voice.js";

/** With `aloudOnly`, screen readers are told by another page. */
export function narrate({ aloudOnly } = {}) {
  let last, connection, known;
  let telling = Promise.resolve();
  watch((state) => {
    // What was said while this page was away is old, and a table that has restarted may use an id again.
    const wasAway = table.behind || connection !== table.connection;
    if (wasAway) known = new Set();
    const [before, lines] = [last, state.said.filter(({ id }) => !known.has(id))];
    for (const { id } of lines) known.add(id);
    [last, connection] = [state, table.connection];
    if (wasAway || state === before) return;
    telling = telling
      .then(() => loadNames(state, lines))
      .then(() => tell(before, state, lines, aloudOnly))
      .catch(console.error);
  });
}

/** A line may name a piece of another game. Should a game not load, its lines are still told in English. */
function loadNames(state, lines) {
  const ids = [state.game, ...lines.map(({ params }) => String(params.piece).split("/")[0])];
  return Promise.allSettled(ids.filter((id) => id in outlines).map(loadGame));
}

function tell(before, state, lines, aloudOnly) {
  const game = loadedGame(state.game);
  const told = [
    ...lines.map((line) => ({ ...line, text: words(line, state.game) })),
    // A move of which nothing is said, such as laying a piece, makes earlier talk stale too.
    {
      text: game?.look.remark?.(before, state, game),
      cuts: !lines.length && position(state) !== position(before),
    },
  ];
  const text = told.flatMap((line) => line.text || []).join(" ");
  if (text && !aloudOnly) announce(text);
  speak(told.map((line) => ({ ...line, text: line.text && sayable(line.text, state.cards ?? state) })));
}

/** A browser would read an emoji out, so a player whose name is nothing else goes by the seat's colour. */
function sayable(text, { players }) {
  const pictures = /[\p{So}\p{Sk}]|\u200d|\ufe0f/gu;
  const isMute = (name) => name.match(pictures) && !/[\p{L}\p{N}]/u.test(name);
  for (const [seat, name] of players.entries()) if (isMute(name)) text = text.split(name).join(colourName(seatColour(seat)));
  return text.replace(pictures, "");
}
