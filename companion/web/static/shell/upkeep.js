// What an installed table asks of its owner between games, and its very first phone.

import { checkAccess, get, ignoreRefusal, request, table } from "../lib/api.js";
import { t, toast, usePolled } from "../lib/ui.js";

const LOOK_MS = 3000;

/** Only the installed service can switch its computer off. */
export const isInstalled = () => table.state.can_power_off;

/** The Pi's sticks and upgrades, as `usePolled` gives them. */
export const usePi = () => usePolled(() => get("/api/pi"), LOOK_MS);

export async function claim() {
  if (!isInstalled() || table.state.seq > 0) return;
  const answer = await request("POST", "/api/pi/claim", {}).catch(ignoreRefusal);
  if (answer?.granted && (await checkAccess()).has_key) toast(t("This table is yours. Invite the others from the menu."));
}

export function Upkeep({ closable, link }) {
  const [pi] = usePi();
  if (!pi) return null;
  const [backups, version] = ["#/workshop/backups", "#/workshop/version"];
  const hint = (key, holds, text, label, href) =>
    holds && !location.hash.startsWith(href) && closable(key, "info", text, link(label, href));
  return [
    hint("restore", pi.offers_restore, t("The USB stick has the backups of an earlier table."), t("Restore"), backups),
    hint("download", pi.wants_download, t("Your tags and games are only on the table’s card."), t("Back up"), backups),
    hint("stick", pi.sticks.some(Boolean), t("The USB stick gets no backups."), t("Check"), backups),
    hint("upgrade", pi.release && pi.upgrade?.state !== "running", t("A new version is ready."), t("Upgrade"), version),
  ];
}
