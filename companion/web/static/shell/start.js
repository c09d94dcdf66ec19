// What every live page does first.

import { checkAccess, request } from "../lib/api.js";
import { loadSprites } from "../lib/assets.js";
import { loadWords } from "../lib/i18n.js";
import { follow, table } from "../lib/state.js";
import { dropEchoes } from "./echo.js";
import { reloadIfCutOff } from "./recovery.js";

export async function start() {
  for (const fault of ["error", "unhandledrejection"]) addEventListener(fault, reloadIfCutOff);
  dropEchoes();
  await Promise.all([loadWords(), loadSprites("/static/art/icons.svg"), checkAccess(), follow()]);
  // A Pi has no clock of its own. The game goes on if this fails.
  if (table.hasKey)
    await request("POST", "/api/clock", { now: Math.round(Date.now() / 1000) }).catch(() => {});
}
