// A past game on its own board, to be corrected there. The game on the table goes on meanwhile.

import { get, request, toastRefusal } from "../lib/api.js";
import { h, heading, t, useRef, useState } from "../lib/ui.js";
import { loadView, View } from "../play/view.js";
import { titleOf } from "./parts.js";

export async function screen({ summary, game }) {
  const [loaded, first] = await Promise.all([loadView(game.id), viewOf(summary)]);
  return h(
    "div.screen.at-replay",
    heading(t("Correct {title}", { title: titleOf(summary) }), `#/history/${summary.id}`),
    h("div.replayed", h(Board, { loaded, first })),
  );
}

const viewOf = ({ id, played }) => get(`/api/history/${id}/replay/${played}`);

function Board({ loaded, first }) {
  const [view, setView] = useState(first);
  const [latest, queue] = [useRef(first), useRef(Promise.resolve())];
  const address = `/api/history/${first.id}`;
  const show = (fresh) => setView((latest.current = fresh));
  async function mend(change) {
    try {
      show(await request("POST", `${address}/corrections`, { played: latest.current.played, change }));
    } catch (error) {
      if (error.status === 409) show(await get(address).then(viewOf));
      throw error;
    }
  }
  /** One at a time, each after the last. */
  function act(action) {
    const add = () => mend({ type: "insert", at: latest.current.played + 1, action });
    queue.current = queue.current.then(add).catch(toastRefusal);
  }
  return h(View, { view, ...loaded, act, mend });
}
