// The simulated table: tagged pieces, the reader and the buttons, beside the phone's view.

import { allGames, get, lastSaid, loadedGame, post, send, table, words } from "../lib/api.js";
import { loadCards } from "../lib/cards.js";
import {
  button, h, linkButton, note, render, sprite, t, useLayoutEffect, useNotes, usePolled, useState, useTable,
} from "../lib/ui.js";
import { narrate } from "../shell/narrator.js";
import { start } from "../shell/start.js";
import { voiceButton } from "../shell/voice.js";
import { boxes, cardRow, pieces, tagsOf } from "./pieces.js";
import { hear, Rig, SoundButton } from "./rig.js";
import { Tray } from "./tray.js";

const POLL_MS = 200;
const PACE_MS = 1400;

await start();
const games = Object.values(await allGames());
const own = await allGames("sim.js");
const cards = await loadCards();
let hand = Promise.resolve();

function Simulated() {
  const { state } = useTable();
  // The reader, the light and the buzzer are no part of the state, so they are looked at in turn.
  const [sim, setSim] = usePolled(async () => table.state.simulated && get("/api/sim"), POLL_MS);
  const [tapped, setTapped] = useState();
  // By game, whether the tray was chosen over the tagged pieces, or they over it.
  const [showsTray, showTray] = useNotes();
  useLayoutEffect(() => {
    if (sim) hear(sim);
    if (sim?.on_reader) setTapped(sim.on_reader);
  }, [sim]);
  /** One after the other, so that a button is never let go before it went down. */
  const command = (name, body) => (hand = hand.then(() => post(`/api/sim/${name}`, body)).then(setSim));
  /** A shift-click turns a piece that hides a steel disc, behind the game's back. */
  function tap({ uid, colour }, { shiftKey }) {
    if (shiftKey && colour) return command("turn", { uid });
    setTapped(uid);
    return command("tap", { uid });
  }
  const title = [sprite("logo"), h("h1", "Boardside"), h("p", t("Simulated table"))];
  const header = h("div.masthead", title, h("p.said", lastSaid(state)), voiceButton(), h(SoundButton));
  return [header, content(state, { sim, tapped, command, tap, showsTray, showTray })];
}

/** On the board that was saved in the workshop. */
async function deal({ command }, game, mode) {
  const entry = (await send("GET", "/api/catalog"))?.games.find(({ id }) => id === game.id);
  if (!entry) return;
  const players = [t("North"), t("East"), t("South")].slice(0, entry.players[1]);
  const record = { game: game.id, players, options: { ...entry.board, mode } };
  if (await post("/api/games", record)) await command("run", { job: "deal" });
}

function content(state, ui) {
  const { sim, tapped, command, tap } = ui;
  if (!state.simulated) return note("info", t("This table is not a simulated one."));
  if (!table.hasKey) return linkButton(t("Join in"), "/#/join", { class: "primary" });
  if (!sim) return null;
  return [
    workbench(state.workshop, ui) ??
      (state.game ? board(state, loadedGame(state.game), ui) : [invitation(ui), boxes(sim, games, tap)]),
    cardRow(sim, cards, tap),
    h(Rig, { key: "rig", sim, tapped: sim.pieces.find(({ uid }) => uid === tapped), cards, command }),
  ];
}

const howTo = (text) => h("p.how-to", text ?? t("Click a piece to put its tag on the reader."));

/** A task of the workshop gets the box that it asks for, whichever game is on the table. */
function workbench(task, ui) {
  const { sim, tapped, tap } = ui;
  if (sim.tray && task?.task === "tray")
    return [howTo(t("Drag the magic crystal, or click a section.")), tray(loadedGame(task.game), ui)];
  const calibrating = task?.task === "calibrate";
  const wanted = calibrating ? sim.pieces.find(({ colour }) => colour)?.piece : task?.piece;
  const game = games.find(({ id }) => wanted?.startsWith(`${id}/`));
  if (!game) return null;
  const { howToCalibrate, showing } = own[game.id];
  const above = (tag) => calibrating && task.asks === "colour" && tag.uid === tapped && showing?.(tag);
  return [howTo(calibrating ? howToCalibrate?.(task) : null), boxes(sim, [game], tap, above)];
}

const tray = (game, { sim, command }) =>
  h(Tray, { key: "tray", tray: sim.tray, state: table.state, game, own: own[game.id].onTray, command });

/** A game with none is played on the phone, where the simulated hands do not reach. */
const hasPieces = (game, { sim }) => tagsOf(sim, game).length > 0;

const hasTray = (game, { sim }) => sim.tray?.game === game.id;

const trayButton = (game, label, ui) =>
  hasTray(game, ui) && button(label, () => deal(ui, game, ui.sim.tray.modes[0]), { icon: "grid", key: `${game.id} tray` });

function board(state, game, ui) {
  const { sim } = ui;
  const onTray = hasTray(game, ui) && (ui.showsTray[state.id] ?? sim.tray.modes.includes(state.options.mode));
  const next = (onTray && !state.laying ? own[game.id].onTray : own[game.id]).howTo?.(state);
  return [
    controls(state, game, onTray, ui),
    howTo(state.over ? t("The game is over. Lay out a new one, or hold the cross to play again.") : next),
    sim.stuck && note("warn", words(sim.stuck)),
    onTray ? tray(game, ui) : pieces(sim, state, game, own[game.id], ui.tap),
  ];
}

function invitation(ui) {
  const offer = (game) => (hasPieces(game, ui) ? t("Lay out a shuffled game") : t("Start the game"));
  const withTray = (game) => trayButton(game, t("{title}, with the tray", { title: game.title }), ui);
  const lid = (game) =>
    h("button.lid", { onclick: () => deal(ui, game) }, game.cover(), h("b", game.title), h("span", offer(game)));
  return h(
    "div.first-steps",
    h("h2", t("No Pi needed. Pick a box.")),
    h(
      "p",
      t("The pieces here carry tags, and an emulated reader senses them. The phone shows what the players would see."),
    ),
    h("div.boxes", games.map(lid)),
    h("p", games.map(withTray)),
    h("p", t("Or start as at a real table: click a game’s card, some players’ cards, and the game’s card again.")),
  );
}

function controls(state, game, onTray, ui) {
  const { sim, command } = ui;
  const run = (job) => () => command("run", { job, pace_ms: PACE_MS });
  const play = button(t("Let it play itself"), run("play"), { class: "primary", icon: "play", disabled: state.over });
  const stop = button(t("Stop"), run("stop"), { class: "primary", icon: "pause" });
  return h(
    "div.row.wrap",
    sim.running === "play" ? stop : hasPieces(game, ui) && play,
    state.laying && !sim.running && button(t("Lay out the rest"), run("deal"), { icon: "shuffle" }),
    hasTray(game, ui) &&
      !sim.tray.modes.includes(state.options.mode) &&
      button(onTray ? t("Show the pieces") : t("Show the tray"), () => ui.showTray({ [state.id]: !onTray })),
    h("span.grow"),
    h("span.soft", t("New game")),
    games.map((game) =>
      button(game.title, () => deal(ui, game), { icon: hasPieces(game, ui) ? "shuffle" : "play", key: game.id }),
    ),
    games.map((game) => trayButton(game, t("With the tray"), ui)),
  );
}

render(h(Simulated), document.getElementById("table"));
narrate({ aloudOnly: true });
