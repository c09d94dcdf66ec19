// One game: how it ended, and what can be done with it.

import { get, post, request, send, table, words } from "../lib/api.js";
import {
  askForText, button, confirmed, dayField, dayOf, figure, Form, h, heading, icon, levelName, linkButton, menuRow, note,
  onDay, seatClass, sheet, t, tn, toast, toggle, useState,
} from "../lib/ui.js";
import { downloadRow } from "../workshop/files.js";
import { crown, isLost, ranking, titleOf, when } from "./parts.js";

const OUTSIDE = { target: "_blank", rel: "noopener noreferrer" };

export const screen = ({ summary, game }) => h(Result, { first: summary, game });

function Result({ first, game }) {
  const [summary, setSummary] = useState(first);
  const again = () => get(`/api/history/${summary.id}`).then(setSummary);
  const placings = ranking(summary).map((entry) => placing(entry, game, summary));
  const secret = t("The replay and the record would give away what is hidden. They open when the game is over.");
  return h(
    "div.screen",
    heading(titleOf(summary), "#/history"),
    h("section.card.covered", game.cover(), h("div", facts(summary), h("ol.placings.bare", placings))),
    summary.unavailable ? note("warn", words(summary.unavailable)) : !summary.over && goOn(summary),
    summary.secret ? note("info", secret) : !summary.unavailable && lookBack(summary, game),
    h("div.card.menu", exportRows(summary), changeRows(summary, game, again)),
  );
}

const exportRows = ({ id, over, unavailable, secret, bgstats }) => [
  over && !unavailable && menuRow("print", t("Score sheet"), `/history/${id}/sheet`, t("Every scoring, to print.")),
  bgstats && menuRow("share", t("Add to BG Stats"), bgstats, t("Opens the app, and needs the internet."), OUTSIDE),
  !secret && downloadRow(t("Export the record"), `/api/history/${id}/record`, t("Every action, in one file.")),
];

function changeRows(summary, { look, titleOption }, again) {
  if (!table.hasKey) return menuRow("key", t("Join in"), "#/join", t("To take up or delete games."));
  const board = summary.id === table.state.id ? "#/" : `#/history/${summary.id}/correct`;
  const opens = !summary.unavailable;
  return [
    opens &&
      look.CORRECTS_PAST &&
      menuRow("edit", t("Correct this game"), board, t("Its points, its winners or its rules.")),
    menuRow("history", t("Change the date"), () => redate(summary, again)),
    opens && titleOption && menuRow("edit", t("Change the title"), () => retitle(summary, again)),
    menuRow("trash", t("Delete this game"), () => remove(summary)),
  ];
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
    h("span.rank", won ? crown() : !isLost(summary) && rank),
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
  const door = (name, label, page) => linkButton(label, `#/history/${id}/${page}`, { icon: name, class: "doorway" });
  const coach = over && game.modes?.[mode]?.bots && game.has("coach.js") && door("hint", t("Ask the coach"), "coach");
  return played > 0 && h("div.row.even", door("history", t("Replay"), "replay"), coach);
}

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
    request("PUT", `/api/history/${id}/date`, { started: onDay(day.value, old) }).then(then);
  const box = dayField({ name: "day", defaultValue: dayOf(old), required: true });
  sheet(t("Change the date"), (close) => h(Form, { save, close }, box));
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
