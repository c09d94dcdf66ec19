// What every live page does first.

import { checkAccess, request } from "../lib/api.js";
import { loadSprites } from "../lib/assets.js";
import { loadWords } from "../lib/i18n.js";
import { change, follow, table, watch } from "../lib/state.js";
import { ignoreDoubleTouches } from "./double-touch.js";
import { reloadIfCutOff } from "./recovery.js";

export async function start() {
  for (const fault of ["error", "unhandledrejection"]) addEventListener(fault, reloadIfCutOff);
  ignoreDoubleTouches();
  addEventListener("hashchange", () => change({}));
  await Promise.all([loadWords(), loadSprites("/static/art/icons.svg"), checkAccess(), follow()]);
  tellDate();
}

/** A Pi has no clock of its own, and each new connection may be to a table that has restarted. */
function tellDate() {
  let told;
  watch(() => {
    if (!table.hasKey || told === table.connection) return;
    told = table.connection;
    request("POST", "/api/clock", { now: Math.round(Date.now() / 1000) }).catch(() => {});
  });
}
