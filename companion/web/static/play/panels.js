// What stands between the scores and the board: a bot's move, a hint, or what to do after the game.

import { send, sentences, words } from "../lib/api.js";
import { announce, button, h, icon, iconButton, linkButton, spinner, t } from "../lib/ui.js";
import { speakOwn } from "../shell/voice.js";

const HINT_MS = 600;

export function panel(state, ui) {
  if (state.over) return afterwards(state);
  if (!ui.act) return [botMove(state, ui), watching()];
  return ui.turn.hint ? hint(ui) : botMove(state, ui);
}

export function botMove({ bot, options }, ui) {
  if (!bot) return null;
  if (!bot.action) return h("div.panel", icon("bot"), spinner(t("The bot is thinking…")));
  const done = button(t("Done"), () => ui.perform(bot.action), { class: "primary", icon: "check" });
  return h("div.panel", icon("bot"), h("p.grow", words(bot.say)), ui.act && !options.on_screen && done);
}

const watching = () =>
  h("a.watching", { href: "#/join" }, icon("eye"), h("span.grow", t("You are watching.")), h("b", t("Join in")));

const afterwards = (state) =>
  h(
    "div.afterwards",
    linkButton(t("Play again"), `#/new/${state.game}`, { class: "primary", icon: "play" }),
    linkButton(t("Look back"), `#/history/${state.id}`, { icon: "chart" }),
    linkButton(t("Score sheet"), `/history/${state.id}/sheet`, { icon: "print" }),
  );

export function hintButton(state, ui) {
  const props = { class: "bulb", disabled: ui.turn.hint === "thinking" };
  return ui.act && ui.canHint && !state.bot && iconButton("hint", t("Hint"), () => askForHint(ui), props);
}

async function askForHint({ setTurn }) {
  setTurn({ hint: "thinking" });
  const hint = await send("GET", `/api/hint?ms=${HINT_MS}`);
  setTurn({ hint });
  if (!hint) return;
  const text = sentences([hint.say, hint.reason]);
  announce(text);
  speakOwn(text);
}

function hint({ turn, setTurn, perform }) {
  if (turn.hint === "thinking") return h("div.panel", icon("hint"), spinner(t("Thinking…")));
  const { action, say, reason } = turn.hint;
  const close = () => setTurn({ hint: null });
  const follow = () => {
    close();
    perform(action);
  };
  const answers = [
    iconButton("close", t("Close"), close),
    iconButton("check", t("Do that"), follow, { class: "bulb" }),
  ];
  return h("div.panel.hint", h("p.grow", h("b", words(say)), " ", words(reason)), h("div", answers));
}
