// The menu, with this phone's language and theme.

import { h, patch } from "../lib/dom.js";
import { outlines } from "../lib/games.js";
import { language, t } from "../lib/i18n.js";
import { pref, setPref } from "../lib/prefs.js";
import { sheet } from "../lib/sheet.js";
import { table } from "../lib/state.js";
import { languageChoices, menuRow, segments } from "../lib/widgets.js";

const YEAR_S = 365 * 24 * 3600;

export function openMenu() {
  const { body, close } = sheet(t("Menu"));
  const draw = () =>
    patch(
      body,
      h(
        "nav.menu.tiles",
        { "aria-label": t("Menu"), onclick: (event) => event.target.closest("a") && close() },
        places(table.state),
      ),
      languages(),
      themes(draw),
    );
  draw();
}

function places({ game, options, played, simulated }) {
  const framed = window.parent !== window;
  return [
    game && menuRow("play", t("The game"), "#/"),
    menuRow("plus", t("New game"), "#/new"),
    outlines[game]?.hasRules && menuRow("book", t("Rules"), `/rules/${game}`),
    played > 0 && !options.on_screen && menuRow("edit", t("Fix a mistake"), "#/fix"),
    menuRow("history", t("History"), "#/history"),
    menuRow("qr", table.hasKey ? t("Invite") : t("Join in"), "#/join"),
    menuRow("tools", t("Workshop"), "#/workshop"),
    !framed && menuRow("tv", t("TV view"), "/tv"),
    !framed && simulated && menuRow("tag", t("Simulated table"), "/sim"),
  ];
}

function languages() {
  return segments(t("Language"), languageChoices(), language, (code) => {
    document.cookie = `language=${code}; path=/; max-age=${YEAR_S}; samesite=lax`;
    window.top.location.reload();
  });
}

function themes(redraw) {
  const choices = [
    [null, t("Automatic")],
    ["light", t("Light")],
    ["dark", t("Dark")],
  ];
  return segments(t("Theme"), choices, pref("theme") ?? null, (theme) => {
    setPref("theme", theme);
    dispatchEvent(new Event("storage"));
    redraw();
  });
}
