// Each part of the table in turn, with live readings.

import { allGames, get, loadedGame, post, table, words } from "../lib/api.js";
import {
  button, buttonFace, buttonName, BUTTONS, caption, card, cardHead, COLOURS, h, heading, icon, image, list,
  live, meter, note, t, tn, usePolled,
} from "../lib/ui.js";
import { download } from "./files.js";
import { begin, LookForReader, running, stop } from "./task.js";

const POLL_MS = 250;
const MOST_COUNTS = 1023;

export async function screen({ signal }) {
  const [first] = await Promise.all([get("/api/doctor"), allGames()]);
  const check = () => begin({ task: "check" }, signal);
  // A task that another phone began goes on.
  if (!table.state.workshop && !signal.aborted) await check();
  // A phone that is put away must not keep the game from its taps.
  document.addEventListener("visibilitychange", () => document.hidden && running("check") && stop(), { signal });
  const look = async () => table.hasKey && get("/api/doctor");
  return live("/api/tags", ({ tags }) => {
    const [report] = usePolled(look, running("check") ? POLL_MS : 8 * POLL_MS, first);
    return [
      heading(t("Doctor"), "#/workshop"),
      verdict(distinct(report.findings)),
      running("check") ? readings(report, tags) : paused(check),
      h("ul.card.findings.bare", distinct(report.findings).map(finding)),
      reporting(),
    ];
  });
}

/** One cause may be found at two parts. */
const distinct = (findings) =>
  findings.filter((found) => found === findings.find(({ message }) => message.text === found.message.text));

function verdict(findings) {
  const count = (status) => findings.filter((found) => found.status === status).length;
  const told = (tone, text) => h("div", { role: "status" }, note(tone, h("b", text)));
  const n = count("fault");
  if (n) return told("bad", tn("{n} fault found. Mend from the top down.", "{n} faults found. Mend from the top down.", n));
  return count("waiting") ? told("info", t("No fault so far. Some checks need your hand.")) : told("good", t("No fault found."));
}

function paused(check) {
  const resume = button(t("Show live readings"), check, { icon: "pulse" });
  return h("section.card.stack", { key: "paused" }, h("p", t("The live readings are paused.")), resume);
}

const reporting = () =>
  card(
    t("Still stuck?"),
    h("p", t("Make the fault happen, then save a report and send it to the developers.")),
    h("small.soft", t("It holds no key, no names and nothing that a game hides.")),
    button(t("Save a report"), () => download("/api/report", "boardside-report.json"), { icon: "download" }),
  );

function readings({ live: now, findings }, tags) {
  const is = (part, status) => findings.some((found) => found.part === part && found.status === status);
  if (!is("reader", "ok") && !is("pins", "ok") && !now.tray) return null;
  const channel = (count, number) => [h("small", `CH${number}`), meter(count / MOST_COUNTS), h("b", count)];
  return h(
    "section.card.stack",
    { key: "readings" },
    cardHead(t("Live readings"), h("span.heartbeat")),
    h("small.soft", t("While this page is open, taps and presses only beep. They do not count in the game.")),
    now.tags && is("reader", "ok") && onReader(now.tags, tags),
    now.buttons && is("pins", "ok") && lamps(now.buttons),
    now.tray && trayMap(now.tray),
    now.pad && !is("pad", "absent") && h("div.channels", now.pad.map(channel)),
  );
}

function onReader(uids, tags) {
  const told = (uid) => {
    const [game, ...piece] = tags.find((tag) => tag.uid === uid)?.piece.split("/") ?? [];
    return caption(loadedGame(game)?.name(piece.join("/")) ?? t("Not enrolled"), uid);
  };
  if (uids.length) return h("div.antenna.sensing", icon("tag"), uids.map(told));
  return h("div.antenna", icon("tag"), h("span.soft", t("No tag on the reader")));
}

function lamps(down) {
  const hue = (name) => COLOURS.includes(name) && `hue-${name}`;
  const lamp = (name) => h("span.lamp", { class: [hue(name), down.includes(name) && "lit"] }, buttonFace(name));
  const pressed = t("Pressed: {buttons}", { buttons: list(down.map(buttonName)) });
  return image("div.lamps", down.length ? pressed : t("No button is pressed"), BUTTONS.map(lamp));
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
  const speaks = part === "speaker" && status !== "absent";
  const content = [
    h("div.row", h("b.grow", name ?? part), h("span.badge", label)),
    h("p.worded", words(message)),
    part === "reader" && status !== "ok" && h("div.stack", h(LookForReader)),
    speaks && button(t("Test the speaker"), () => post("/api/voice/test"), { icon: "voice" }),
  ];
  return h("li", { class: tone }, h("span.sign", icon(sign)), h("div.grow", content));
}

/** The tray's sensors, its sections and the magic crystal. Positions are in mm from the board's centre, y to the back. */
function trayMap({ sensors, dead, sections, section, crystal }) {
  const centres = sections.map(([, ...centre]) => centre);
  const reach = Math.max(...sensors.flat().map((mm) => 1.7 * Math.abs(mm)), ...centres.flat().map(Math.abs)) + 25;
  // While a game has secrets, only the section is told: the magnet's own place shows its swing.
  const magnet = crystal ?? sections.find(([number]) => number === section)?.slice(1);
  const sensor = ([x, y], port) =>
    h("g", { class: dead.includes(port) && "dead" }, [
      h("rect.outline", { x: x - 19, y: -y - 13, width: 38, height: 26, rx: 3 }),
      h("text", { x, y: 6 - y }, dead.includes(port) ? `${port} ×` : String(port)),
    ]);
  const map = h("svg", { viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}`, "aria-hidden": "true" }, [
    centres.map(([x, y]) => h("circle.place", { cx: x, cy: -y, r: 18 })),
    sensors.map(sensor),
    magnet && h("circle.magnet", { cx: magnet[0], cy: -magnet[1], r: 12 }),
  ]);
  return h("div.tray-map", map, h("small.soft", whereabouts(section, magnet)));
}

function whereabouts(section, magnet) {
  if (section) return t("The magic crystal is on section {section}.", { section });
  if (magnet) return t("The dot is the magic crystal.");
  return t("No magic crystal is felt. Hold it well away for three seconds, and then put it on the board.");
}
