// Backups: making, fetching, bringing and restoring them, and the offer after damage.

import { titleOf, when } from "../history/parts.js";
import { get, post, send, table } from "../lib/api.js";
import {
  askWhich, button, confirmed, dateText, empty, h, heading, iconButton, list, live, menuRow, note, setting, t, tn,
  toast,
} from "../lib/ui.js";
import { isInstalled, usePi } from "../shell/upkeep.js";
import { chooseFile, download, sendFile } from "./files.js";

export const screen = () => live("/api/backups", backupsScreen);

function backupsScreen({ backups }, setListing) {
  /** A backup that comes or goes leaves the table's revision as it is, so its answer brings the list. */
  const relisting = (job, done) => async () => {
    const answer = await job();
    if (!answer) return;
    setListing(answer);
    toast(done);
  };
  const make = relisting(() => post("/api/backups"), t("The backup is made."));
  const bring = relisting(upload, t("The backup is in the list, ready to be restored."));
  const entry = (backup) => row(backup, relisting(() => remove(backup), t("The backup is deleted.")));
  const uploadRow = menuRow("upload", t("Upload a backup"), bring, t("One that you downloaded earlier."));
  const damage = table.state.rescue;
  return [
    heading(t("Backups"), "#/workshop"),
    damage && rescue(backups.find(({ name }) => name === damage.backup)),
    isInstalled() && h(Stick, { key: "stick" }),
    h("p.lead-in", t("A backup holds the games, the tags and the settings. Download one, in case the table’s card fails.")),
    button(t("Make a backup now"), make, { class: [!damage && "primary", "wide"], icon: "box" }),
    backups.length ? h("ul.card.copies.bare", backups.map(entry)) : empty("box", t("No backups yet.")),
    h("div.card.menu", { key: "upload" }, uploadRow),
  ];
}

const upload = () => chooseFile().then((file) => file && sendFile("PUT", "/api/backups", file));

function rescue(backup) {
  const newest = backup && t("The newest backup is from {date}.", { date: dateText(backup.made) });
  return h(
    "section.card.stack.rescue",
    { key: "rescue" },
    h("h2", t("The saved games were damaged.")),
    h("p", t("The damaged file is set aside, not overwritten.")),
    h("p", newest ?? t("The table has no backup. If you downloaded one, upload it below.")),
    backup && button(t("Restore this backup"), () => restore(() => backup), { class: "primary" }),
    button(t("Go on without it"), () => send("DELETE", "/api/rescue")),
  );
}

function row(backup, ondelete) {
  const kind = {
    automatic: t("Automatic"),
    manual: t("Made by hand"),
    "before-restore": t("Before a restore"),
    "before-upgrade": t("Before an upgrade"),
    uploaded: t("Uploaded"),
  }[backup.kind];
  return h(
    "li.setting",
    { key: backup.name },
    h("span.caption", dateText(backup.made), h("small", kind)),
    iconButton("download", t("Download"), () => save(backup)),
    iconButton("trash", t("Delete"), ondelete),
    button(t("Restore"), () => restore(() => backup)),
  );
}

function save({ name }, query = "") {
  const explainers = { secret_backup: ({ games }) => showSecrets(name, games) };
  return download(`/api/backups/${name}${query}`, `boardside-${name}`, explainers);
}

async function remove({ name, made }) {
  const date = dateText(made);
  const text = t("The backup from {date} is gone for good. The table’s games stay as they are.", { date });
  return (await confirmed(t("Delete this backup?"), text, t("Delete"))) && send("DELETE", `/api/backups/${name}`);
}

/** `bring()` gives the backup, once it is in the table's own list. */
async function restore(bring) {
  const text = t("Games, tags and settings go back to how they were then. What is here now is kept as another backup.");
  const backup = (await confirmed(t("Restore this backup?"), text, t("Restore"))) && (await bring());
  if (backup) await post(`/api/backups/${backup.name}/restore`);
}

/** On a Pi, the backups that outlive its card: those on a USB stick, or else a download. */
function Stick() {
  const [pi] = usePi();
  if (!pi) return null;
  const problems = {
    format: t("The table can use only a stick that is formatted as FAT or exFAT."),
    unreadable: t("The stick cannot be read. Plug it in again, or try another."),
    unwritable: t("The stick is full, locked or faulty."),
  };
  const backUp = () => post("/api/backups").then((made) => made && save(made));
  const entry = ({ id, made, own }, place) =>
    h(
      "li.setting",
      { key: id },
      h("span.caption", dateText(made), h("small", own ? t("From this table") : t("From an earlier table"))),
      button(t("Restore"), () => restore(() => post("/api/pi/backups", { id })), {
        class: pi.offers_restore && !place && "primary",
      }),
    );
  return h(
    "section.card.stack.stick",
    h("h2", t("USB stick")),
    pi.sticks.map((problem) => problem && note("warn", problems[problem])),
    pi.sticks.includes(null)
      ? h("p", t("The stick gets the newest backup by itself. You may pull it at any time."))
      : h("p", t("Plug a USB stick into the Pi, and it gets the backups too. Nothing else on it is touched.")),
    pi.wants_download && button(t("Download a backup"), backUp, { class: "primary", icon: "download" }),
    pi.backups.length > 0 && h("ul.bare", pi.backups.map(entry)),
  );
}

/** Why a backup stays on the table, and the ways out. `games` are as the backup has them. */
async function showSecrets(name, games) {
  const waiting = await Promise.all(games.map(stillWaits));
  const why = tn(
    "This backup holds {n} unfinished game with hidden pieces, and would give them away.",
    "This backup holds {n} unfinished games with hidden pieces, and would give them away.",
    games.length,
  );
  const wayOut = waiting.includes(true)
    ? t("Finish or delete what is unfinished, and then make a new backup.")
    : t("The table has moved on since then. Make a new backup to download everything.");
  const content = [h("p", why), h("div.card.menu", games.map((game, at) => gameRow(game, waiting[at]))), h("p", wayOut)];
  if (await askWhich(t("No download"), content, { rest: t("Download the rest") })) save({ name }, "?without_secrets=1");
}

/** A backup from another table may have another game under the same number. */
async function stillWaits({ id, game }) {
  const { games } = await get(`/api/history?before=${id + 1}`);
  return games[0]?.id === id && games[0].game === game && games[0].secret;
}

function gameRow(game, waits) {
  const title = titleOf({ game: game.game, title: game.game });
  const facts = `${list(game.players)} · ${when(game)}`;
  return waits ? menuRow("history", title, `#/history/${game.id}`, facts) : setting(title, null, facts);
}
