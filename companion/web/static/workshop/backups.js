// Backups: making, fetching, bringing and restoring them, and the offer after damage.

import { post, send, table } from "../lib/api.js";
import { button, confirmed, dateText, empty, h, heading, iconButton, live, menuRow, t, toast } from "../lib/ui.js";
import { isInstalled } from "../shell/upkeep.js";
import { chooseFile, download, sendFile } from "./files.js";
import { showSecrets } from "./secrets.js";
import { Stick } from "./stick.js";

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
    isInstalled() && h(Stick, { key: "stick", restore, save }),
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
  const explainers = { secret_backup: ({ games }) => showSecrets(games, () => save({ name }, "?without_secrets=1")) };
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
