// What every live page does first.

import { checkAccess, request } from "../lib/api.js";
import { loadSprites } from "../lib/assets.js";
import { loadWords } from "../lib/i18n.js";
import { change, follow, table, watch } from "../lib/state.js";
import { ignoreDoubleTouches } from "./double-touch.js";
import { reloadIfCutOff, reloadIfUpgraded } from "./recovery.js";

export async function start() {
  for (const fault of ["error", "unhandledrejection"]) addEventListener(fault, reloadIfCutOff);
  ignoreDoubleTouches();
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
