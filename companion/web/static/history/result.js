// One game: how it ended, and what can be done with it.

import { get, post, request, send } from "../lib/api.js";
import { icon, sprite } from "../lib/assets.js";
import { dayField, dayOf, onDay } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { useState } from "../lib/hooks.js";
import { figure, levelName, t, tn } from "../lib/i18n.js";
import { confirmed, sheet } from "../lib/sheet.js";
import { table } from "../lib/state.js";
import { toast } from "../lib/toast.js";
import { button, heading, linkButton, menuRow, note, seatClass, toggle } from "../lib/widgets.js";
import { words } from "../lib/words.js";
import { downloadRow } from "../workshop/common/files.js";
import { askForText, form, submit } from "../workshop/common/parts.js";
import { isLost, ranking, titleOf, when } from "./parts.js";

export const screen = ({ summary, game }) => h(Result, { first: summary, game });

function Result({ first, game }) {
  const [summary, setSummary] = useState(first);
  const again = () => get(`/api/history/${summary.id}`).then(setSummary);
  const canRetitle = table.hasKey && game.titleOption && !summary.unavailable;
  const placings = ranking(summary).map((entry) => placing(entry, game, summary));
  const canCorrect = table.hasKey && game.look.CORRECTS_PAST && !summary.unavailable;
  const board = summary.id === table.state.id ? "#/" : `#/history/${summary.id}/correct`;
  return h(
    "div.screen",
    heading(titleOf(summary), "#/history"),
    h("section.card.covered", game.cover(), h("div", facts(summary), h("ol.placings.bare", placings))),
    summary.unavailable ? note("warn", words(summary.unavailable)) : !summary.over && goOn(summary),
    summary.secret
      ? note(
          "info",
          t("The replay and the record would give away what is hidden. They open when the game is over."),
        )
      : !summary.unavailable && lookBack(summary, game),
    h(
      "div.card.menu",
      summary.over &&
        !summary.unavailable &&
        menuRow("print", t("Score sheet"), `/history/${summary.id}/sheet`, t("Every scoring, to print.")),
      summary.bgstats && bgStats(summary.bgstats),
      !summary.secret &&
        downloadRow(
          t("Export the record"),
          `/api/history/${summary.id}/record`,
          t("Every action, in one file."),
        ),
      canCorrect && menuRow("edit", t("Correct this game"), board, t("Its points, its winners or its rules.")),
      table.hasKey && menuRow("history", t("Change the date"), () => redate(summary, again)),
      canRetitle && menuRow("edit", t("Change the title"), () => retitle(summary, again)),
      table.hasKey
        ? menuRow("trash", t("Delete this game"), () => remove(summary))
        : menuRow("key", t("Join in"), "#/join", t("To take up or delete games.")),
    ),
  );
}

function facts(summary) {
  const minutes = summary.over ? summary.minutes : 0;
  const told = [
    when(summary),
    minutes > 0 && tn("{n} minute", "{n} minutes", minutes),
    !summary.over && t("Unfinished"),
    isLost(summary) && t("Lost"),
  ];
  return h("p.soft.centred", h("small", told.filter(Boolean).join(" · ")));
}

const placing = ({ seat, name, score, won, bot, rank, team }, game, summary) =>
  h(
    "li",
    { class: [seatClass(seat), won && "won"] },
    h("span.rank", won ? [sprite("crown"), h("span.unseen", t("Winner"))] : !isLost(summary) && rank),
    game.avatar(seat, summary.players),
    h("span.caption", h("span.clip", name), bot && h("small", icon("bot"), levelName(bot)), team && h("small", team)),
    score !== null && h("span.points", h("b", figure(score)), h("small", game.look.scoreUnit?.(score))),
  );

function goOn({ id }) {
  const look = { class: "primary wide", icon: "play" };
  if (id === table.state.id) return linkButton(t("Back to the game"), "#/", look);
  return button(t("Take it up again"), () => resume(id), look);
}

async function resume(id) {
  const interrupts = table.hasKey && table.state.game && !table.state.over;
  const text = t("Another game is on the table. It stays in the history, and can be taken up again too.");
  if (interrupts && !(await confirmed(t("Change games?"), text, t("Take it up again")))) return;
  if (await post(`/api/history/${id}/resume`)) location.hash = "#/";
}

function lookBack({ id, over, played, mode }, game) {
  const door = (name, label, page) =>
    linkButton(label, `#/history/${id}/${page}`, { icon: name, class: "doorway" });
  const coached = over && game.modes?.[mode]?.bots && game.has("coach.js");
  return (
    played > 0 &&
    h(
      "div.row.even",
      door("history", t("Replay"), "replay"),
      coached && door("hint", t("Ask the coach"), "coach"),
    )
  );
}

const bgStats = (href) =>
  menuRow("share", t("Add to BG Stats"), href, t("Opens the app, and needs the internet."), {
    target: "_blank",
    rel: "noopener noreferrer",
  });

function retitle({ id, title, titled }, then) {
  const more = titled && h(Everywhere, { title });
  askForText(t("Change the title"), t("Title"), { defaultValue: titled ? title : "" }, more, (typed, form) => {
    const everywhere = Boolean(form.querySelector(":checked"));
    return request("PUT", `/api/history/${id}/title`, { title: typed, everywhere }).then(then);
  });
}

function redate({ id, started }, then) {
  const old = new Date(started * 1000);
  const save = ({ elements: { day } }) =>
    request("PUT", `/api/history/${id}/date`, { started: onDay(day.value, old) }).then(then).then(close);
  const content = dayField({ name: "day", defaultValue: dayOf(old), required: true });
  const { close } = sheet(t("Change the date"), form(save, content, [button(t("Cancel"), () => close()), submit(t("Save"))]));
}

const Everywhere = ({ title }) => toggle(t("In every game of {title}", { title }), ...useState(false));

async function remove({ id }) {
  const text =
    id === table.state.id
      ? t("It is the game on the table. It leaves the table, the history and the players’ figures for good.")
      : t("It leaves the history and the players’ figures for good.");
  if (!(await confirmed(t("Delete this game?"), text, t("Delete")))) return;
  if (!(await send("DELETE", `/api/history/${id}`))) return;
  toast(t("The game is deleted."));
  location.replace("#/history");
}
