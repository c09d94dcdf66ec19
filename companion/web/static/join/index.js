// Joining: a phone with the key invites others, and a phone with none asks for it.

import { asFitted, checkAccess, request } from "../lib/api.js";
import {
  button, field, h, heading, loadStyles, note, randomId, segments, shape, spinner, t, useMemo, usePolled,
  useState, useSubmit, useTable, VERBATIM_BOX,
} from "../lib/ui.js";
import { isInstalled } from "../shell/upkeep.js";
import { ask, asking, enter } from "./asking.js";

const CHECK_MS = 3000;

export async function screen() {
  const [first] = await Promise.all([checkAccess(), loadStyles("/static/css/join.css")]);
  return h("div.screen", h(first.has_key ? Invite : AskToJoin, { first }));
}

function Invite({ first }) {
  // The key may be replaced while its code shows, and the state does not tell of that.
  const [access] = usePolled(checkAccess, CHECK_MS, first);
  // A browser shows a picture that it has shown before without asking, so each key's has an address of its own.
  const edition = useMemo(randomId, [access.link]);
  const [watchOnly, choose] = useState(false);
  if (!access.has_key) return h(AskToJoin);
  const choices = [
    [false, t("To play")],
    [true, t("To watch")],
  ];
  const src = `/qr.svg?${watchOnly ? "watch=1&" : ""}edition=${edition}`;
  return [
    heading(t("Invite")),
    segments(t("Invite"), choices, watchOnly, choose),
    h(
      "div.card.stack.ticket",
      h("img.qr", { key: src, src, alt: t("QR code of this table") }),
      h("p", watchOnly ? t("Whoever scans this can follow the game.") : t("Whoever scans this can play, undo and start games.")),
      h("p.soft", t("Or type this, on the same Wi-Fi:")),
      h("p.address", access.address.replace(/^http:\/\/|\/$/g, "")),
    ),
  ];
}

function AskToJoin() {
  useTable();
  return [
    heading(t("Join in")),
    h("div.card.stack.ticket", { "aria-live": "polite" }, asking.open ? waiting(asking.code) : offer(asking.problem)),
    h(KeyForm),
  ];
}

const offer = (problem) => [
  problem && note("warn", problem),
  h("p", t("You can watch already. To play, this phone needs the table’s key.")),
  button(t("Ask to join"), ask, { class: "primary wide", icon: "key" }),
  h("p.soft", t("Or scan the QR code under “Invite” on a phone that has it.")),
];

const waiting = (code) => [
  code && [
    h("span.push.hue-green", shape("green")),
    h("p", asFitted(t("Hold the green button at the table, or have a player let in this code:"))),
    h("p.code", code),
  ],
  spinner(t("Waiting…")),
];

function KeyForm() {
  const login = ({ elements }) => request("POST", "/api/login", { key: elements.key.value.trim() }).then(enter);
  const [onsubmit, refusal] = useSubmit(login);
  return h(
    "form.card.stack",
    { onsubmit },
    field(t("Or type the key"), { ...VERBATIM_BOX, name: "key", required: true }),
    refusal,
    button(t("Use this key"), null, { type: "submit" }),
    isInstalled() && h("p.soft", t("A table that installed itself has its key on its SD card, in boardside-key.txt.")),
  );
}
