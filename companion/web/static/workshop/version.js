// The table's version, and upgrading it from a stick or the card.

import { checkAccess, post } from "../lib/api.js";
import { button, confirming, h, heading, note, spinner, t } from "../lib/ui.js";
import { isInstalled, usePi } from "../shell/upkeep.js";

export async function screen() {
  const { version } = await checkAccess();
  return h("div.screen", heading(t("Version"), "#/workshop"), h("h2", `Boardside ${version}`), isInstalled() && h(Upgrade));
}

function Upgrade() {
  const [pi, setPi] = usePi();
  if (!pi) return spinner(t("Waiting…"));
  const { release, upgrade, damaged } = pi;
  if (upgrade?.state === "running") return spinner(t("Upgrading. That takes some minutes. Leave the table plugged in."));
  const text = t("It needs the internet. Your games and tags stay. If the new version does not start, the old one comes back.");
  const install = () => post("/api/pi/upgrade", { digest: release.digest }).then(setPi);
  const start = confirming(t("Upgrade the table?"), text, t("Upgrade"), install);
  const begin = button(t("Upgrade"), start, { class: "primary" });
  const howTo = t("To upgrade, put a newer version’s ZIP on a USB stick and plug that in, or put it on the card.");
  return [
    upgrade?.state === "done" && note("good", t("The last upgrade worked.")),
    upgrade?.state === "failed" &&
      note(
        "warn",
        t("The upgrade to {version} failed, so the table keeps its version. Does it reach the internet?", upgrade),
        h("details", h("summary", t("What the installer said")), h("pre.log", upgrade.log)),
      ),
    damaged.map((name) => note("warn", t("{name} is damaged or not whole. Copy it again.", { name }))),
    release && h("div.card.stack", h("p", t("{name} holds version {version}.", release)), begin),
    !release && h("p.lead-in", howTo),
  ];
}
