// What every live page does first.

import { change, checkAccess, follow, request, table, watch } from "../lib/api.js";
import { loadSprites, loadWords } from "../lib/ui.js";
import { guardTouch } from "./double-touch.js";
import { reloadIfCutOff, reloadIfUpgraded } from "./recovery.js";

export async function start() {
  for (const fault of ["error", "unhandledrejection"]) addEventListener(fault, reloadIfCutOff);
  addEventListener("click", guardTouch, true);
  addEventListener("hashchange", () => change({}));
  await Promise.all([loadWords(), loadSprites("/static/art/icons.svg"), checkAccess(), follow()]);
  let checked = 1;
  let dated;
  // Each new connection may be to a table that has restarted, and a Pi has no clock of its own.
  watch(() => {
    if (checked !== table.connection) reloadIfUpgraded();
    checked = table.connection;
    if (!table.hasKey || dated === table.connection) return;
    dated = table.connection;
    request("POST", "/api/clock", { now: Math.round(Date.now() / 1000) }).catch(() => {});
  });
}
