// Each part of the table in turn, with live readings.

import { get, post } from "../lib/api.js";
import { icon } from "../lib/assets.js";
import { h } from "../lib/dom.js";
import { loadedGame } from "../lib/games.js";
import { live, usePolled } from "../lib/hooks.js";
import { buttonName, list, t, tn } from "../lib/i18n.js";
import { table } from "../lib/state.js";
import { button, COLOURS, heading, note, shape } from "../lib/widgets.js";
import { words } from "../lib/words.js";
import { download } from "./common/files.js";
import { allGames, meter } from "./common/parts.js";
import { trayMap } from "./doctor-tray.js";
import { begin, LookForReader, running, stop } from "./task.js";

const POLL_MS = 250;
const MOST_COUNTS = 1023;

export async function screen({ signal }) {
  const [first] = await Promise.all([get("/api/doctor"), allGames()]);
  const check = () => begin({ task: "check" }, signal);
  // A task that another phone began goes on.
  if (!table.state.workshop && !signal.aborted) await check();
  // A phone that is put away must not keep the game from its taps.
  document.addEventListener("visibilitychange", () => document.hidden && running("check") && stop(), {
    signal,
  });
  return live(
    () => get("/api/tags"),
    ({ tags }) => {
      const look = async () => table.hasKey && get("/api/doctor");
      const [report] = usePolled(look, running("check") ? POLL_MS : 8 * POLL_MS, first);
      return [
        heading(t("Doctor"), "#/workshop"),
        verdict(distinct(report.findings)),
        running("check") ? readings(report, tags) : paused(check),
        h("ul.card.findings.bare", distinct(report.findings).map(finding)),
        reporting(),
      ];
    },
  );
}

/** One cause may be found at two parts. */
const distinct = (findings) =>
  findings.filter(
    (found, index) => findings.findIndex(({ message }) => message.text === found.message.text) === index,
  );

function verdict(findings) {
  const count = (status) => findings.filter((found) => found.status === status).length;
  const told = (tone, text) => h("div", { role: "status" }, note(tone, h("b", text)));
  const n = count("fault");
  if (n) return told("bad", tn("{n} fault found. Mend from the top down.", "{n} faults found. Mend from the top down.", n));
  return count("waiting") ? told("info", t("No fault so far. Some checks need your hand.")) : told("good", t("No fault found."));
}

const paused = (check) =>
  h(
    "section.card.stack",
    { key: "paused" },
    h("p", t("The live readings are paused.")),
    button(t("Show live readings"), check, { icon: "pulse" }),
  );

const reporting = () =>
  h(
    "section.card.stack",
    { key: "reporting" },
    h("h2", t("Still stuck?")),
    h("p", t("Make the fault happen, then save a report and send it to the developers.")),
    h("small.soft", t("It holds no key, no names and nothing that a game hides.")),
    button(t("Save a report"), () => download("/api/report", "boardside-report.json"), { icon: "download" }),
  );

function readings({ live: now, findings }, tags) {
  const is = (part, status) => findings.some((found) => found.part === part && found.status === status);
  const works = (part) => is(part, "ok");
  if (!works("reader") && !works("pins") && !now.tray) return null;
  return h(
    "section.card.stack",
    { key: "readings" },
    h("div.row", h("h2.grow", t("Live readings")), h("span.heartbeat")),
    h("small.soft", t("While this page is open, taps and presses only beep. They do not count in the game.")),
    now.tags && works("reader") && onReader(now.tags, tags),
    now.buttons && works("pins") && lamps(now.buttons),
    now.tray && trayMap(now.tray),
    now.pad &&
      !is("pad", "absent") &&
      h(
        "div.channels",
        now.pad.map((count, channel) => [
          h("small", `CH${channel}`),
          meter(count / MOST_COUNTS),
          h("b", count),
        ]),
      ),
  );
}

function onReader(uids, tags) {
  const told = (uid) => {
    const [game, ...piece] = tags.find((tag) => tag.uid === uid)?.piece.split("/") ?? [];
    return h("span.caption", loadedGame(game)?.name(piece.join("/")) ?? t("Not enrolled"), h("small", uid));
  };
  return h(
    "div.antenna",
    { class: uids.length > 0 && "sensing" },
    icon("tag"),
    uids.length ? uids.map(told) : h("span.soft", t("No tag on the reader")),
  );
}

function lamps(down) {
  const face = (id) => (COLOURS.includes(id) ? shape(id) : icon(id === "no" ? "close" : id));
  const lamp = (id) =>
    h("span.lamp", { class: [COLOURS.includes(id) && `hue-${id}`, down.includes(id) && "lit"] }, face(id));
  const told = down.length
    ? t("Pressed: {buttons}", { buttons: list(down.map(buttonName)) })
    : t("No button is pressed");
  return h("div.lamps", { role: "img", "aria-label": told }, [...COLOURS, "undo", "no"].map(lamp));
}

function finding({ part, status, message }) {
  const name = {
    power: t("Power supply"),
    connection: t("Connection"),
    reader: t("Reader"),
    tag: t("Stickers"),
    pins: t("Pins"),
    buttons: t("Buttons"),
    pad: t("Dealing pad"),
    tray: t("Tray"),
    speaker: t("Speaker"),
    games: t("Games"),
    store: t("Storage"),
  }[part];
  const [tone, sign, label] = {
    ok: ["good", "check", t("Works")],
    fault: ["bad", "warning", t("Fault")],
    waiting: ["info", "history", t("Waiting")],
    absent: [null, "minus", t("Not fitted")],
  }[status];
  return h(
    "li",
    { class: tone },
    h("span.sign", icon(sign)),
    h(
      "div.grow",
      h("div.row", h("b.grow", name ?? part), h("span.badge", label)),
      h("p.worded", words(message)),
      part === "reader" && status !== "ok" && h("div.stack", h(LookForReader)),
      part === "speaker" &&
        status !== "absent" &&
        button(t("Test the speaker"), () => post("/api/voice/test"), { icon: "voice" }),
    ),
  );
}
