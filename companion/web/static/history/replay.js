// A game once more, step by step.

import { get, sentences } from "../lib/api.js";
import {
  announce, h, heading, iconButton, slider, t, toast, useEffect, useLayoutEffect, useRef, useState,
} from "../lib/ui.js";
import { loadView, View } from "../play/view.js";

const PACE_MS = 1400;

export async function screen({ summary: { id, mode, played: last }, game, query }) {
  const [loaded, record] = await Promise.all([loadView(game.id), get(`/api/history/${id}/record`)]);
  const laid = record.actions.filter((action) => game.isLay(mode, action)).length;
  // Nobody wants to watch the pieces being laid out again.
  const first = laid < last ? laid : 0;
  const within = (step) => Math.max(first, Math.min(last, step));
  const viewAt = (step) => get(`/api/history/${id}/replay/${step}`);
  const opening = await viewAt(within(Number.parseInt(query.get("at")) || first));
  return h(Replay, { id, loaded, first, last, within, viewAt, opening });
}

function Replay({ id, loaded, first, last, within, viewAt, opening }) {
  const [view, setView] = useState(opening);
  const [{ at, playing }, go] = useState({ at: opening.played });
  // A slider that is dragged asks for one step at a time, and always ends on the last.
  const fetching = useRef(false);
  useLayoutEffect(() => {
    if (fetching.current || view.played === at) return;
    fetching.current = true;
    viewAt(at)
      .finally(() => (fetching.current = false))
      .then(setView, (error) => {
        go({ at: view.played });
        toast(error.message, "bad");
      });
  }, [at, view]);
  useEffect(() => {
    if (!playing) announce(sentences([...view.events, view.question].filter(Boolean), view.game));
  }, [view]);
  const play = () => go({ at: at < last ? at + 1 : first, playing: at + 1 !== last });
  useLayoutEffect(() => {
    const timer = playing && view.played === at && setTimeout(play, PACE_MS);
    return () => clearTimeout(timer);
  }, [playing, at, view]);
  // Not `disabled`, which would take the focus away from a keyboard that reaches the end.
  const jump = (name, label, to) =>
    iconButton(name, label, () => go({ at: within(to) }), { "aria-disabled": within(to) === at });
  const told = t("Step {step} of {total}", { step: at - first, total: last - first });
  const reel = slider(t("Replay"), told, (step) => go({ at: step }), { min: first, max: last, value: at });
  const transport = h(
    "div.transport",
    jump("first", t("To the start"), first),
    jump("back", t("One step back"), at - 1),
    playing ? iconButton("pause", t("Pause"), () => go({ at })) : iconButton("play", t("Play the replay"), play),
    jump("next", t("One step on"), at + 1),
    jump("last", t("To the end"), last),
  );
  return h(
    "div.screen.at-replay",
    heading(t("Replay"), `#/history/${id}`),
    h("div.replayed", h(View, { view, ...loaded })),
    h("div.bottom-bar", h("div.row", reel, h("span.reel-count", `${at - first}/${last - first}`)), transport),
  );
}
