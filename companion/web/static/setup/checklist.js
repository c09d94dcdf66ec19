// A new table's first steps. Each ticks itself, and the first that is open says what to do.

import { CARDS, get, ignoreRefusal, outlines, saveSettings, table, words } from "../lib/api.js";
import {
  button, h, icon, image, language, languageChoices, live, menuRow, segments, setting, t, useEffect,
} from "../lib/ui.js";
import { chooseLanguage } from "../shell/bar.js";
import { voiceButton } from "../shell/voice.js";
import { entriesOf } from "../workshop/games.js";
import { inventory } from "../workshop/inventory.js";
import { LookForReader } from "../workshop/task.js";

/** Resolves with nothing for a table that is in use: it has had a game, or got its tags some other way. */
export async function checklist() {
  const answers = await Promise.all(["catalog", "tags", "history"].map((name) => get(`/api/${name}`))).catch(ignoreRefusal);
  const [catalog, { tags }, { games }] = answers ?? [null, {}, {}];
  if (!catalog || catalog.last || games.length || (tags.length && !table.state.checklist)) return null;
  return live("/api/tags", (now) => list(catalog, now.tags));
}

/** Whether the first move is tried with some of a game's pieces. */
export async function isTriedOut(catalog, id) {
  const { done, total } = inventory(entriesOf(catalog).find((entry) => entry.id === id), (await get("/api/tags")).tags);
  return done > 0 && done < total;
}

async function begin(code) {
  if ((await saveSettings({ language: code, checklist: true })) && code !== language) chooseLanguage(code);
}

function list(catalog, tags) {
  const { checklist: begun, parts, notice, tray } = table.state;
  const tapped = notice?.code === "unknown_tag";
  useEffect(() => void (tapped && !begun && begin(language)), [tapped]);
  const stocks = entriesOf(catalog).map((entry) => ({ id: entry.id, ...inventory(entry, tags) })).filter(({ total }) => total);
  const tagged = tray?.calibrated || stocks.some(({ id, done, total }) => id !== CARDS && done === total);
  const wired = parts.reader && h("p", t("On four wires, it is found by itself."), " ", words(parts.reader));
  const tryIt = h("p", t("One piece is enough to try a move: scroll down to the game’s picture. A whole game needs all:"));
  const steps = [
    [t("Language"), begun, segments(t("Language"), languageChoices(), null, begin)],
    [t("Reader"), parts.reader === null || "bridge" in parts, wired, h(LookForReader)],
    [t("First sticker"), tags.length, h("p", t("Put removable tape on a piece, and a sticker on the tape. Hold it on the reader."))],
    [t("The game’s pieces"), tagged, tryIt, h("div.menu", stocks.map(stockRow))],
    [t("First move"), false, h("p", t("Choose your game below.")), stocks.filter(({ id }) => id === CARDS).map(stockRow)],
  ];
  const open = steps.findIndex(([, done]) => !done);
  const step = ([title, done, ...help], at) =>
    h(
      "li.stack",
      { "aria-current": at === open && "step" },
      h("h2.row", done ? image("span.tick.done", t("Done"), icon("check")) : h("span.tick", at + 1), title),
      at === open && help,
    );
  return h(
    "section.card.stack.checklist",
    h("h1", t("First steps")),
    h("ol.stack.bare", steps.map(step)),
    setting(t("Let this phone speak"), voiceButton(), t("The table needs no speaker of its own.")),
    button(t("Skip, and play by phone"), () => saveSettings({ checklist: false }), { class: "quiet" }),
  );
}

const stockRow = ({ id, done, total }) =>
  id === CARDS
    ? menuRow("cards", t("Cards"), "#/workshop/cards", `${done} / ${total}`)
    : menuRow("tag", outlines[id].title, `#/workshop/tags/${id}`, `${done} / ${total}`);
