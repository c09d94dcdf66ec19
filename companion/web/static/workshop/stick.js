// On a Pi, the backups that outlive its card: those on a USB stick, or else a download.

import { post } from "../lib/api.js";
import { button, dateText, h, note, t } from "../lib/ui.js";
import { usePi } from "../shell/upkeep.js";

/** `restore(bring)` asks first, and `save(backup)` downloads one. */
export function Stick({ restore, save }) {
  const [pi] = usePi();
  if (!pi) return null;
  const problems = {
    format: t("The table can use only a stick that is formatted as FAT or exFAT."),
    unreadable: t("The stick cannot be read. Plug it in again, or try another."),
    unwritable: t("The stick is full, locked or faulty."),
  };
  const download = () => post("/api/backups").then((made) => made && save(made));
  const row = ({ id, made, own }, place) =>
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
    pi.wants_download && button(t("Download a backup"), download, { class: "primary", icon: "download" }),
    pi.backups.length > 0 && h("ul.bare", pi.backups.map(row)),
  );
}
