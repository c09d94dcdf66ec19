// Each player's plays, wins and trend.

import { allGames, request, table } from "../lib/api.js";
import {
  askForText, confirmed, empty, figure, h, icon, iconButton, image, language, live, percent, person, sprite, sum, t, tn,
} from "../lib/ui.js";
import { titleOf, top } from "./parts.js";

const FEWEST_FOR_TREND = 4;
/** One win more or less is luck. */
const LEAST_RISE = 2;

export async function screen() {
  const coaches = await allGames("coach.js");
  return live("/api/players", ({ players: rows }) => {
    const names = [...new Set(rows.map((row) => row.player))];
    const ofGames = (name) => rows.filter((row) => row.player === name).map((row) => figures(row, coaches[row.game]));
    return [
      top("#/history/players"),
      names.map((name) => profile(name, names, ofGames(name))),
      !names.length && empty("person", t("Players show here once they have finished a game.")),
      h("small.soft.centred", t("Bots and seats with no name are not counted.")),
    ];
  });
}

function profile(name, names, content) {
  const initial = h("span.initial", { "aria-hidden": true }, [...name.trim()][0].toLocaleUpperCase(language));
  const edit = table.hasKey && iconButton("edit", t("Rename {player}", { player: name }), () => rename(name, names));
  return h("section.card.profile", { key: name }, h("div.row", initial, h("h2.grow", name), edit), content);
}

function figures(row, coach) {
  const { plays, wins, winnable, recent } = row;
  const decided = recent.filter((each) => each.winnable);
  const counts = [tn("{n} play", "{n} plays", plays), ...(winnable ? [tn("{n} win", "{n} wins", wins)] : [])];
  const skills = recent.map(({ skill }) => skill).filter((skill) => skill != null);
  const result = ({ won }) =>
    h("li", { class: won && "won" }, won && sprite("crown"), h("span.unseen", won ? t("Won") : t("Lost")));
  return h(
    "div.figures",
    winnable ? ring(wins / winnable) : h("span.win-ring", { style: { "--share": 0 }, "aria-hidden": true }, "–"),
    h(
      "div",
      h("h3", titleOf(row)),
      h("p.soft", counts.join(" · ")),
      decided.length > 0 &&
        h("ol.form-guide.bare", { "aria-label": t("The latest results, oldest first") }, decided.map(result)),
      row.titled && best(row),
      trend(decided.map(({ won }) => Number(won))),
    ),
    skills.length > 0 && skillChart(skills, coach?.skillName?.() ?? t("Skill")),
  );
}

const ring = (share) =>
  image("span.win-ring", t("{share} won", { share: percent(share) }), { style: { "--share": share } }, percent(share));

/** Under a typed title the points are what is played for, and all that a player alone can go by. */
function best({ recent, highest_wins: highest }) {
  // A game with neither a win to give nor any points was ended with nothing written.
  const scores = recent.filter(({ winnable, score }) => score || (winnable && score === 0)).map(({ score }) => score);
  if (!scores.length) return null;
  const score = figure((highest ? Math.max : Math.min)(...scores));
  return h("p.soft", highest ? t("Highest lately: {score}", { score }) : t("Lowest lately: {score}", { score }));
}

/** Compares the later half of the recent results with the earlier one. */
function trend(wins) {
  if (wins.length < FEWEST_FOR_TREND) return null;
  const half = Math.floor(wins.length / 2);
  const rise = sum(wins.slice(-half)) - sum(wins.slice(0, half));
  if (rise >= LEAST_RISE) return h("span.badge.good", icon("up"), t("Winning more"));
  if (rise <= -LEAST_RISE) return h("span.badge.warn", icon("down"), t("Winning less"));
  return h("span.badge", t("Steady"));
}

function skillChart(skills, name) {
  const [width, height, edge] = [300, 64, 6];
  const x = (index) => (skills.length > 1 ? edge + (index / (skills.length - 1)) * (width - 2 * edge) : width / 2);
  const y = (skill) => height - edge - skill * (height - 2 * edge);
  const points = skills.map((skill, index) => `${x(index)},${y(skill)}`).join(" ");
  const chart = image("svg", `${name}: ${skills.map(percent).join(", ")}`, { viewBox: `0 0 ${width} ${height}` }, [
    [0, 0.5, 1].map((level) => h("line", { x1: 0, x2: width, y1: y(level), y2: y(level) })),
    h("polygon", { points: `${x(0)},${y(0)} ${points} ${x(skills.length - 1)},${y(0)}` }),
    h("polyline", { points }),
    skills.map((skill, index) => h("circle", { cx: x(index), cy: y(skill), r: 4 })),
  ]);
  const began = skills.length > 1 && h("span.soft", `${percent(skills[0])} →`);
  return h("figure.skill", h("figcaption.row", h("span.grow", name), began, h("b", percent(skills.at(-1)))), chart);
}

function rename(from, names) {
  const more = h("p.soft", t("The name changes in every game."));
  askForText(t("Rename a player"), t("Name"), { defaultValue: from, required: true }, more, async (to) => {
    const merges = person(to) !== person(from) && names.map(person).includes(person(to));
    const warning = t("{player} has played too. Their games become one player’s, and cannot be told apart again.", {
      player: to,
    });
    if (merges && !(await confirmed(t("Make one player of two?"), warning, t("Merge")))) return false;
    return request("POST", "/api/players/rename", { from, to });
  });
}
