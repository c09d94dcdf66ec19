// The Pi's Wi-Fi: where it is, joining another network, and the hotspot that it opens when it finds none.

import { get, ignoreRefusal, post } from "../lib/api.js";
import {
  button, card, field, h, heading, linkButton, menuRow, note, setting, spinner, t, useLoad, usePolled,
  useState, VERBATIM_BOX,
} from "../lib/ui.js";

const LOOK_MS = 3000;

export async function screen() {
  return h("div.screen", heading(t("Wi-Fi"), "#/workshop"), h(Wifi, { first: await get("/api/pi/wifi") }));
}

function Wifi({ first }) {
  const [wifi, setWifi] = usePolled(() => get("/api/pi/wifi", LOOK_MS), LOOK_MS, first);
  const { has_radio, is_hotspot, name, attempt, hotspot } = wifi;
  if (!has_radio) return note("info", t("This Pi has no Wi-Fi."));
  if (attempt?.state === "trying") return trying(wifi);
  const place = name ? t("The table is in the network {name}.", { name }) : t("The table is in no Wi-Fi network.");
  return [
    attempt?.state === "failed" && note("warn", t("The table could not join {name}. Check the name and the password.", attempt)),
    h("p.lead-in", is_hotspot ? t("The table is its own hotspot just now.") : place),
    h(Join, { key: "join", tried: attempt?.state === "failed" ? attempt.name : "", setWifi }),
    hotspot && wayBack(wifi),
  ];
}

/** A browser keeps the key for one address only, so the link brings it along. */
const trying = ({ attempt, host, key }) =>
  h(
    "div.card.stack",
    spinner(t("The table is joining {name}.", attempt)),
    h("p", t("Put this phone into that network too, and open the table there.")),
    linkButton(host, `http://${host}:8080/?key=${encodeURIComponent(key)}`, { class: "primary" }),
    h("p", t("If the password is wrong, the table is back where it was within two minutes. Join it there again.")),
  );

function Join({ tried, setWifi }) {
  const [name, setName] = useState(tried);
  const found = useLoad(() => get("/api/pi/networks").catch(ignoreRefusal));
  const offer = (each) => menuRow("wifi", each, () => setName(each));
  const oninput = ({ target }) => setName(target.value);
  async function onsubmit(event) {
    event.preventDefault();
    setWifi(await post("/api/pi/wifi", { name, password: event.target.elements.password.value }));
  }
  return h(
    "form.card.stack",
    { onsubmit },
    h("h2", t("Join another network")),
    !name && found && h("div.menu", found.names.map(offer)),
    field(t("Network"), { ...VERBATIM_BOX, value: name, required: true, oninput }),
    field(t("Password"), { ...VERBATIM_BOX, name: "password" }),
    button(t("Join this network"), null, { type: "submit", class: "primary" }),
  );
}

const wayBack = ({ hotspot, key }) =>
  card(
    t("If the Wi-Fi is gone"),
    h("p", t("The table then opens a hotspot. Take a screenshot of this now.")),
    setting(t("Network"), h("code", hotspot.name)),
    setting(t("Password"), h("code", hotspot.password)),
    setting(t("Address"), h("code", hotspot.address)),
    setting(t("The table’s key"), h("code", key)),
  );
