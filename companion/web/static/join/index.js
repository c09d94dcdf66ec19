// Joining: a phone with the key invites others, and a phone with none asks for it.

import { checkAccess, get, Refused, request } from "../lib/api.js";
import { loadStyles } from "../lib/assets.js";
import { fill, h, patch } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { button, field, heading, note, segments, shape, spinner } from "../lib/widgets.js";

const POLL_MS = 500;

export async function show(root, { signal }) {
  const [access] = await Promise.all([checkAccess(), loadStyles("/static/css/join.css")]);
  if (access.has_key) invite(root, access, false);
  else askToJoin(root, signal);
}

function invite(root, access, watchOnly) {
  const choices = [
    [false, t("To play")],
    [true, t("To watch")],
  ];
  patch(
    root,
    heading(t("Invite")),
    segments(t("Invite"), choices, watchOnly, (choice) => invite(root, access, choice)),
    h(
      "div.card.stack.ticket",
      h("img.qr", { src: watchOnly ? "/qr.svg?watch=1" : "/qr.svg", alt: t("QR code of this table") }),
      h(
        "p",
        watchOnly
          ? t("Whoever scans this can follow the game.")
          : t("Whoever scans this can play, undo and start games."),
      ),
      h("p.soft", t("Or type this, on the same Wi-Fi:")),
      h("p.address", access.address.replace(/^http:\/\/|\/$/g, "")),
    ),
  );
}

function askToJoin(root, signal) {
  const card = h("div.card.stack.ticket", { "aria-live": "polite" });
  const offer = (problem) =>
    fill(
      card,
      problem && note("warn", problem),
      h("p", t("You can watch already. To play, this phone needs the table’s key.")),
      button(t("Ask to join"), () => knock(card, signal).then(offer, explain(offer)), {
        class: "primary wide",
        icon: "key",
      }),
      h("p.soft", t("Or scan the QR code under “Invite” on a phone that has it.")),
    );
  offer();
  fill(root, heading(t("Join in")), card, keyForm());
}

const explain = (tell) => (error) => {
  if (!(error instanceof Refused)) throw error;
  tell(error.message);
};

/** Resolves with what went wrong, if anything did. */
async function knock(card, signal) {
  const { ticket, code } = await request("POST", "/api/join", {});
  fill(
    card,
    h("span.push.hue-green", shape("green")),
    h("p", t("Hold the green button at the table, or have a player let in this code:")),
    h("p.code", code),
    spinner(t("Waiting…")),
  );
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const { status } = await get(`/api/join/${ticket}`);
    if (status === "granted") return enter();
    if (status === "refused") return t("Nobody let this phone in. Ask again.");
  }
}

async function enter() {
  await checkAccess();
  toast(t("You are in. Have a good game!"));
  location.hash = "#/";
}

function keyForm() {
  const onsubmit = (event) => {
    event.preventDefault();
    const key = event.target.elements.key.value.trim();
    request("POST", "/api/login", { key }).then(
      enter,
      explain((text) => toast(text, "bad")),
    );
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
    button(t("Use this key"), null, { type: "submit" }),
  );
}
