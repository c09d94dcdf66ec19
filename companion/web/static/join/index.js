// Joining: a phone with the key invites others, and a phone with none asks for it.

import { checkAccess, Refused, request } from "../lib/api.js";
import { loadStyles } from "../lib/assets.js";
import { randomId } from "../lib/chance.js";
import { fill, h, patch } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { pause } from "../lib/requests.js";
import { watch } from "../lib/state.js";
import { button, field, heading, note, segments, shape, spinner } from "../lib/widgets.js";
import { ask, asking, enter } from "./asking.js";

const CHECK_MS = 3000;

export async function show(root, { signal }) {
  const [access] = await Promise.all([checkAccess(), loadStyles("/static/css/join.css")]);
  if (access.has_key) invite(root, access, signal);
  else askToJoin(root, signal);
}

/** The key may be replaced while its code shows, and the state does not tell of that. */
async function invite(root, access, signal) {
  // A browser shows a picture that it has shown before without asking, so each key's has an address of its own.
  let [edition, watchOnly] = [randomId(), false];
  const draw = () =>
    patch(
      root,
      invitation(access, edition, watchOnly, (choice) => draw((watchOnly = choice))),
    );
  while (access.has_key) {
    draw();
    await pause(CHECK_MS);
    if (signal.aborted) return;
    const { link } = access;
    access = await checkAccess().catch(() => access);
    if (access.link !== link) edition = randomId();
  }
  askToJoin(root, signal);
}

function invitation(access, edition, watchOnly, choose) {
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
      h(
        "p",
        watchOnly
          ? t("Whoever scans this can follow the game.")
          : t("Whoever scans this can play, undo and start games."),
      ),
      h("p.soft", t("Or type this, on the same Wi-Fi:")),
      h("p.address", access.address.replace(/^http:\/\/|\/$/g, "")),
    ),
  ];
}

function askToJoin(root, signal) {
  const card = h("div.card.stack.ticket", { "aria-live": "polite" });
  fill(root, heading(t("Join in")), card, keyForm());
  watch(() => patch(card, asking.open ? waiting(asking.code) : offer(asking.problem)), signal);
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
    h("p", t("Hold the green button at the table, or have a player let in this code:")),
    h("p.code", code),
  ],
  spinner(t("Waiting…")),
];

function keyForm() {
  const fault = h("div", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    fill(fault);
    try {
      await request("POST", "/api/login", { key: event.target.elements.key.value.trim() });
      await enter();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fill(fault, note("bad", error.message));
    }
  };
  return h(
    "form.card.stack",
    { onsubmit },
    field(t("Or type the key"), {
      name: "key",
      required: true,
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
    }),
    fault,
    button(t("Use this key"), null, { type: "submit" }),
  );
}
