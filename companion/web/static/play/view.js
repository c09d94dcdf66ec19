// A game at a glance: what is asked, the scores, and the game's own board. It draws a live table and a replay alike.

import { get, loadGame, position, sentences, unsent, waiting, wear, words } from "../lib/api.js";
import {
  append, button, calm, figure, h, loadStyles, placesWhere, range, render, seatClass, sprite, t, useKeptFocus,
  useLayoutEffect, useLoad, useNotes, useRef,
} from "../lib/ui.js";

const CHEER_MS = 2200;

/** Resolves with the props that `View` needs for one game: the `game`, and as `own` the exports of its board.js. */
export async function loadView(id) {
  const game = await loadGame(id);
  const [, own] = await Promise.all([loadStyles("/static/css/play.css"), game.styled("board")]);
  return { game, own: game.has("board.js") ? own : { board: plainBoard }, key: id };
}

/** Further props reach the game's board.js as its `ui`. With no `act`, nothing can be pressed. */
export function View({ view, own, ...props }) {
  const [turn, setTurn] = useNotes([position(view)]);
  const [lasting, setLasting] = useNotes();
  const ui = { turn, setTurn, lasting, setLasting, unsent: [], waiting: [], ...props };
  ui.game = Object.assign(Object.create(ui.game), { seated: view.players });
  ui.perform = (action) => (own.perform ? own.perform(action, view, ui) : ui.act(action));
  ui.marked ??= turn.hint?.action;
  ui.ahead = leaders(view, own);
  ui.canHint = Boolean(own.canHint?.(view));
  // What was pressed is gone, so the keyboard goes on from the stage and not from the top of the page.
  const ref = useKeptFocus((root) =>
    root.querySelector(".stage :is([tabindex], button:enabled)")?.focus({ preventScroll: true }),
  );
  useLayoutEffect(() => void own.drawn?.(ref.current, view, ui));
  const kinds = [ui.wide && "wide", ui.live ? "live" : "still", view.over && "over", view.laying && "laying"];
  return h(
    "div.view",
    { ref, "data-of": view.game, "data-seq": view.seq, class: [...kinds, own.STEADY && "steady"] },
    banner(view, ui, own),
    !own.showsScores?.(view, ui) && seats(view, ui, own),
    ui.panel?.(view, ui),
    h("div.stage", own.board(view, ui)),
  );
}

function banner(view, ui, own) {
  const { game, live } = ui;
  const who = view.over ? view.winners : [view.to_act].filter((seat) => seat != null);
  const asked = question(view.over ? view.events.at(-1) : view.question, view);
  const told = view.over ? [] : view.events.filter((event) => !own.shows?.(event, view));
  const medal = (seat) => [own.medal?.(view, seat, ui), game.avatar(seat), view.over && sprite("crown", "crown")];
  return h(
    "div.banner",
    { class: who.length === 1 && seatClass(who[0]) },
    who.length === 1 && h("span.medal", { key: `medal ${who}` }, medal(who[0])),
    h(
      "div.grow",
      h(live ? "h1.question" : "h2.question", { class: asked.addressed && "addressing" }, asked.parts),
      told.length > 0 && h("p.told", sentences(told, game.id)),
      own.subtitle && h("p.told", own.subtitle(view, ui)),
      own.objection?.(view, ui),
    ),
    own.tool?.(view, ui),
    ui.tool?.(view, ui),
  );
}

/** The player's name stands out, and is cut short where it would push the question off the screen. */
function question(message, view) {
  if (!message.params.player) return { parts: words(message, view.game) };
  const gap = "\u0000";
  const unnamed = { ...message, params: { ...message.params, player: gap } };
  const [before, after] = words(unnamed, view.game).split(gap);
  if (after === undefined) return { parts: before };
  // "North, take a tile." takes two lines, and the comma is only heard.
  const addressed = !before && after.startsWith(",");
  const name = h("b.clip", { class: addressed && "addressed" }, message.params.player);
  const parts = addressed ? [name, h("span.unseen", ","), after.slice(1)] : [before, name, after];
  return { parts, addressed };
}

/** Who is closest to winning. Where the score does not tell, a game has a `lead` of its own. */
function leaders(view, own) {
  if (view.over) return view.winners;
  const leads = view.scores.map((score, seat) => own.lead?.(view, seat) ?? (view.highest_wins ? score : -score));
  const ahead = placesWhere(leads, (lead) => lead === Math.max(...leads));
  return ahead.length < view.players.length ? ahead : [];
}

function seats(view, ui, own) {
  const { ahead } = ui;
  const card = (name, seat) =>
    h(
      "li.seat",
      { class: [seatClass(seat), seat === view.to_act && "acting"], "aria-current": seat === view.to_act },
      h("span.seat-name", view.bots[seat] && sprite("i-bot", "icon"), h("span.clip", name)),
      ui.game.avatar(seat),
      h("span.score", { key: view.scores[seat] }, figure(view.scores[seat])),
      h("span.unseen", ui.game.look.scoreUnit?.(view.scores[seat]), ahead.includes(seat) && `, ${t("in the lead")}`),
      h("span.holdings", own.holdings?.(view, seat, ui)),
      ahead.includes(seat) && sprite("crown", "crown"),
    );
  return h(
    "ol.seats.bare",
    { "aria-label": t("Scores"), "data-count": view.players.length, class: view.players.length > 6 && "many" },
    view.players.map(card),
  );
}

/** For a game that brings no board: a button for each legal action. */
function plainBoard(view, ui) {
  const plays = Boolean(ui.act) && !view.over;
  const found = useLoad(() => plays && get(`/api/log/${view.played + 1}/choices`), [plays, position(view)]);
  const choice = ({ action, say }) => button(words(say), () => ui.act(action));
  return plays && h("div.scroll.stack", found?.choices.map(choice));
}

/** `onMove(before)` is called when the game has moved on. Further props are `View`'s. A win gets confetti. */
export function LiveView({ state, onMove, ...props }) {
  const loaded = useLoad(() => loadView(state.game), [state.game]);
  useLayoutEffect(() => {
    if (loaded) wear(state.game);
    return () => wear(null);
  }, [loaded]);
  const last = useRef();
  useLayoutEffect(() => {
    const before = last.current;
    last.current = state;
    if (!loaded || before?.id !== state.id || state.played <= before.played) return;
    onMove?.(before);
    celebrate(state, loaded.game);
  }, [state]);
  const pending = { unsent: unsent(state), waiting: waiting(state) };
  return loaded && h(View, { view: state, live: true, marked: state.bot?.action, ...pending, ...loaded, ...props });
}

function celebrate(state, game) {
  const cheer = game.look.cheer?.(state, game);
  if (!cheer && !state.winners.length) return;
  document.querySelector(".party")?.remove();
  const party = append(document.body, "div", { class: "party", "aria-hidden": true });
  render([!calm() && range(40).map(scrap), cheer], party);
  setTimeout(() => party.remove(), CHEER_MS);
}

const scrap = (index) =>
  h("i.scrap", {
    class: seatClass(index % 5),
    style: {
      left: `${Math.random() * 100}%`,
      "--drift": `${Math.random() * 30 - 15}vw`,
      "--spin": `${Math.random() * 1400 - 700}deg`,
      "animation-delay": `${Math.random() * 0.7}s`,
    },
  });
