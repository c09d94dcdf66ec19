// The table's voice: its language, how much it says, and how loud.

import { post, saveSettings } from "../lib/api.js";
import { button, card, h, heading, languageChoices, percent, segments, SettingSlider, t, useTable } from "../lib/ui.js";

const VOLUME = { name: "volume", max: 100, step: 5, text: (value) => percent(value / 100) };

export const screen = () => h(Voice);

function Voice() {
  const { language, talk, volume } = useTable().state.voice;
  const talks = [
    ["brief", t("Brief")],
    ["explain", t("Explain everything")],
  ];
  const says =
    talk === "brief"
      ? t("The moves, the points and the questions.")
      : t("Also the reasons and the rules, for a first game.");
  return h(
    "div.screen",
    heading(t("Voice"), "#/workshop"),
    choice(t("Language"), "language", languageChoices(), language, t("For the speaker. Each phone speaks its own.")),
    choice(t("How much it says"), "talk", talks, talk, says),
    h(SettingSlider, { ...VOLUME, label: t("Volume"), saved: volume }),
    button(t("Say a test line"), () => post("/api/voice/test"), { class: "primary", icon: "voice" }),
    h("p.lead-in", t("Nothing to hear?"), " ", h("a", { href: "#/workshop/doctor" }, t("Ask the doctor."))),
  );
}

const choice = (label, name, choices, value, help) =>
  card(label, segments(label, choices, value, (chosen) => saveSettings({ [name]: chosen })), h("small.soft", help));
