// The table's voice: its language, how much it says, and how loud.

import { post, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { useTable } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { button, heading, languageChoices, segments } from "../lib/widgets.js";
import { percent, Slider } from "./common/parts.js";

const save = (settings) => send("PUT", "/api/settings", settings);

export const screen = () => h(Voice);

function Voice() {
  const { language, talk, volume } = useTable().state.voice;
  const talks = [
    ["brief", t("Brief")],
    ["explain", t("Explain everything")],
  ];
  const says = talk === "brief" ? t("The moves, the points and the questions.") : t("Also the reasons and the rules, for a first game.");
  return h(
    "div.screen",
    heading(t("Voice"), "#/workshop"),
    choice(t("Language"), "language", languageChoices(), language, t("For the speaker. Each phone speaks its own.")),
    choice(t("How much it says"), "talk", talks, talk, says),
    h(Slider, {
      label: t("Volume"),
      saved: volume,
      max: 100,
      step: 5,
      text: (value) => percent(value / 100),
      save: (value) => save({ volume: value }),
    }),
    button(t("Say a test line"), () => post("/api/voice/test"), { class: "primary", icon: "voice" }),
    h("p.lead-in", t("Nothing to hear?"), " ", h("a", { href: "#/workshop/doctor" }, t("Ask the doctor."))),
  );
}

const choice = (label, name, choices, value, help) =>
  h(
    "section.card.stack",
    { key: name },
    h("h2", label),
    segments(label, choices, value, (chosen) => save({ [name]: chosen })),
    h("small.soft", help),
  );
