// The bar at the top: the game's name, the voice, undo, and the menu with this phone's language and theme.

import { change, changeGame, lastSaid, outlines, post, pref, setPref, table } from "../lib/api.js";
import { h, iconButton, language, languageChoices, menuRow, segments, sheet, sprite, t, useTable } from "../lib/ui.js";
import { voiceButton } from "./voice.js";

const YEAR_S = 365 * 24 * 3600;

export function Bar() {
  const { state, hasKey } = useTable();
  const undo = () => changeGame("/api/undo", { whole: true }, { follows: true });
  return [
    iconButton("menu", t("Menu"), () => sheet(t("Menu"), menu)),
    h(
      "a.brand",
      { href: "#/" },
      h("span.off-table", sprite("logo"), "Boardside"),
      h("span.at-table", state.played_title ?? outlines[state.game]?.title ?? "Boardside"),
    ),
    state.game && hasKey && iconButton("help", t("What now?"), help, { class: "at-table" }),
    voiceButton(),
    state.game &&
      hasKey &&
      iconButton("undo", t("Undo"), undo, { class: "at-table", disabled: !state.can_undo && !state.can_revert }),
  ];
}

/** It does what the help card does, and shows the table's answer too. */
async function help() {
  const state = await post("/api/gestures", { tap: "table/help" });
  if (state) sheet(t("What now?"), h("p", lastSaid(state)));
}

function menu(close) {
  const { game, options, played, simulated } = table.state;
  const framed = window.parent !== window;
  const themes = [[null, t("Automatic")], ["light", t("Light")], ["dark", t("Dark")]];
  return [
    h(
      "nav.menu.tiles",
      { "aria-label": t("Menu"), onclick: (event) => event.target.closest("a") && close() },
      game && menuRow("play", t("The game"), "#/"),
      menuRow("plus", t("New game"), "#/new"),
      outlines[game]?.hasRules && menuRow("book", t("Rules"), `/rules/${game}`),
      played > 0 && !options.on_screen && menuRow("edit", t("Fix a mistake"), "#/fix"),
      menuRow("history", t("History"), "#/history"),
      menuRow("qr", table.hasKey ? t("Invite") : t("Join in"), "#/join"),
      menuRow("tools", t("Workshop"), "#/workshop"),
      !framed && menuRow("tv", t("TV view"), "/tv"),
      !framed && simulated && menuRow("tag", t("Simulated table"), "/sim"),
    ),
    segments(t("Language"), languageChoices(), language, chooseLanguage),
    segments(t("Theme"), themes, pref("theme") ?? null, chooseTheme),
  ];
}

export function chooseLanguage(code) {
  document.cookie = `language=${code}; path=/; max-age=${YEAR_S}; samesite=lax`;
  window.top.location.reload();
}

function chooseTheme(theme) {
  setPref("theme", theme);
  dispatchEvent(new Event("storage"));
  change({});
}
