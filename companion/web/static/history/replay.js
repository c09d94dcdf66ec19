// A game once more, step by step.

import { get } from "../lib/api.js";
import { fill, h, patch } from "../lib/dom.js";
import { loadGame } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { announce, toast } from "../lib/toast.js";
import { heading, iconButton } from "../lib/widgets.js";
import { sentences } from "../lib/words.js";
import { viewer } from "../play/view.js";

const PACE_MS = 1400;

export async function show(root, { summary, query, signal }) {
  const [draw, record] = await Promise.all([viewer(summary.game), get(`/api/history/${summary.id}/record`)]);
  const game = await loadGame(summary.game);
  const laid = record.actions.filter((action) => game.isLay(summary.mode, action)).length;
  // Nobody wants to watch the pieces being laid out again.
  const first = laid < summary.played ? laid : 0;
  const [board, controls] = [h("div.replayed"), h("div.footing")];
  const player = new Player(summary, first, (view) => {
    if (view) draw(board, view);
    if (view && !player.playing)
      announce(sentences([...view.events, view.question].filter(Boolean), view.game));
    patch(controls, transport(player));
  });
  signal.addEventListener("abort", () => player.pause());
  root.classList.add("at-replay");
  fill(root, heading(t("Replay"), `#/history/${summary.id}`), board, controls);
  await player.go(Number.parseInt(query.get("at")) || first);
}

/** `onchange` gets a view when there is a new one. */
class Player {
  constructor({ id, played }, first, onchange) {
    Object.assign(this, { id, first, last: played, onchange, at: first, playing: false });
  }

  within(step) {
    return Math.max(this.first, Math.min(this.last, step));
  }

  async go(to) {
    this.at = this.within(to);
    this.onchange();
    if (this.fetching) return;
    this.fetching = true;
    try {
      // A slider that is dragged asks for one step at a time, and always ends on the last.
      for (let view; view?.played !== this.at;)
        this.onchange((view = await get(`/api/history/${this.id}/replay/${this.at}`)));
    } catch (error) {
      this.pause();
      toast(error.message, "bad");
    } finally {
      this.fetching = false;
    }
  }

  jump(to) {
    this.pause();
    this.go(to);
  }

  async play() {
    this.playing = true;
    await this.go(this.at < this.last ? this.at + 1 : this.first);
    clearTimeout(this.timer);
    if (this.playing && this.at < this.last) this.timer = setTimeout(() => this.play(), PACE_MS);
    else this.pause();
  }

  pause() {
    this.playing = false;
    clearTimeout(this.timer);
    this.onchange();
  }
}

function transport(player) {
  const { at, first, last, playing } = player;
  const where = t("Step {step} of {total}", { step: at - first, total: last - first });
  // Not `disabled`, which would take the focus away from a keyboard that reaches the end.
  const jump = (name, label, to) =>
    iconButton(name, label, () => player.jump(to), { "aria-disabled": player.within(to) === at });
  const oninput = (event) => player.jump(event.target.valueAsNumber);
  const slider = {
    type: "range",
    min: first,
    max: last,
    value: at,
    "aria-label": t("Replay"),
    "aria-valuetext": where,
    oninput,
  };
  return [
    h("div.row", h("input", slider), h("span.reel-count", `${at - first}/${last - first}`)),
    h(
      "div.transport",
      jump("first", t("To the start"), first),
      jump("back", t("One step back"), at - 1),
      playing
        ? iconButton("pause", t("Pause"), () => player.pause())
        : iconButton("play", t("Play the replay"), () => player.play()),
      jump("next", t("One step on"), at + 1),
      jump("last", t("To the end"), last),
    ),
  ];
}
