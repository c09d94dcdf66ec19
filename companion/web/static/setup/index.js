// Setting up a game: who plays, how it is followed, and the house rules.

import { asFitted, get, loadGame, outlines, post, send, table, wear } from "../lib/api.js";
import {
  button, card, cardHead, group, h, heading, icon, linkButton, loadStyles, note, onDay, t, useMemo, useState,
  useTable, useUpdate,
} from "../lib/ui.js";
import { Draft, PRACTICE } from "./draft.js";
import { playersCard } from "./players.js";
import { shelf, watching } from "./shelf.js";

export async function screen({ parts: [id], signal }) {
  if (!Object.hasOwn(outlines, id)) return h("div.screen", await shelf());
  const [game, catalog] = await Promise.all([loadGame(id), get("/api/catalog"), loadStyles("/static/css/setup.css")]);
  const own = await game.module("setup.js");
  const triedOut = table.state.checklist && (await (await import("./checklist.js")).isTriedOut(catalog, id));
  if (!signal.aborted) wear(id);
  return h(Setup, { catalog, game, own, triedOut });
}

function Setup({ catalog, game, own, triedOut }) {
  const { state, hasKey } = useTable();
  const update = useUpdate();
  const draft = useMemo(() => new Draft(catalog, game, own, update, triedOut), []);
  const [starting, setStarting] = useState(false);
  async function start() {
    setStarting(true);
    const begun = await post("/api/games", draft.record());
    if (!begun) return setStarting(false);
    if (draft.day) await send("PUT", `/api/history/${begun.id}/date`, { started: onDay(draft.day) });
    // The table has the game now, and offers its set-up the next time.
    draft.kept.drop();
    location.hash = "#/";
  }
  // The game that this phone starts must not move the button under the finger.
  const interrupts = useMemo(() => state.game && !state.over, [starting || state]);
  return h(
    "div.screen",
    h("div.box.opened", game.cover(), heading(game.title, "#/new")),
    !hasKey && watching(),
    interrupts && note("info", t("The game on the table stays in the history, and can be taken up again.")),
    own.subject && h("section.card.stack", own.subject(draft, game)),
    playersCard(draft, game),
    draft.ways.length > 1 && waysCard(draft, own),
    own.rules && rulesCard(draft, game, own),
    h("div.start", button(t("Start the game"), start, { class: "primary wide", disabled: starting, icon: "play" })),
  );
}

/** The icon and the label of a way to play, for a game that gives it no name. */
function plainWay(way, traits) {
  if (way === PRACTICE) return ["shuffle", t("No board: play on screen")];
  if (traits.lay) return ["path", t("Lay out the real board")];
  return ["play", traits.bots ? way : t("Quick start")];
}

function waysCard(draft, own) {
  const choice = (way) => {
    const [name, label] = plainWay(way, draft.traits[way]);
    return h(
      "label.way",
      h("input", { type: "radio", name: "way", checked: way === draft.way, onchange: () => draft.choose(way) }),
      icon(name),
      h("span.caption", own.modeNames?.()[way] ?? label, h("small", asFitted(own.modes?.()[way] ?? ""))),
    );
  };
  return card(t("How to play"), group("div.ways", t("How to play"), { role: "radiogroup" }, draft.ways.map(choice)));
}

function rulesCard(draft, game, own) {
  const link = game.hasRules && linkButton(t("Rules"), `/rules/${game.id}`, { class: "quiet", icon: "book" });
  return h("section.card", cardHead(t("House rules"), link), own.rules(draft, game));
}
