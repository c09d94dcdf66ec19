// The list of games, newest first.

import { allGames, get, send, table, toastRefusal, words } from "../lib/api.js";
import {
  askWhich, button, confirmed, dateText, empty, figure, h, language, linkButton, list, live, menuRow, select,
  sheet, spinner, t, tn, toast,
} from "../lib/ui.js";
import { chooseFile, downloadRow, sendFile } from "../workshop/files.js";
import { crown, gameOf, gamesOf, isLost, ranking, titleOf, top, when } from "./parts.js";

const IMPORT = "/api/history/import";

export async function screen(query) {
  const games = await allGames();
  const only = query.has("title") && { game: query.get("game") ?? "", title: query.get("title") };
  const getPage = (more) => get(`/api/history?${new URLSearchParams({ ...only, ...more })}`);
  /** The newest page is fetched anew, and the older ones that were asked for stay. */
  async function load(known = { games: [] }) {
    const [page, { titles }, imports] = await Promise.all([getPage(), get("/api/titles"), get(IMPORT)]);
    const next = known.games.findIndex(({ id }) => id === page.games.at(-1)?.id) + 1;
    const isOlder = ({ id }) => !page.games.some((game) => game.id === id);
    const older = page.more && next ? known.games.slice(next).filter(isOlder) : [];
    return { ...imports, titles, games: [...page.games, ...older], more: older.length ? known.more : page.more };
  }
  return live(load, (listing, setListing) => {
    async function loadOlder() {
      const before = listing.games.at(-1).id;
      const page = await getPage({ before }).catch(toastRefusal);
      const longer = (now) => ({ ...now, games: [...now.games, ...page.games], more: page.more });
      if (page) setListing((now) => (now.games.at(-1)?.id === before ? longer(now) : now));
    }
    const entries = listing.games.map((summary) => entry(summary, gameOf(games, summary.game)));
    return [
      top("#/history"),
      (only || listing.titles.length > 1) && narrowing(listing.titles, listing.games[0], only),
      entries.length ? h("ol.past-games.bare", entries) : nothingYet(only),
      listing.more && button(t("Show older games"), loadOlder, { icon: "down" }),
      files(listing),
    ];
  });
}

/** A choice among the titles that were played. The address may spell its title otherwise, so `first` tells. */
function narrowing(titles, first, only) {
  const label = (each) => {
    const twice = each.titled && titles.some((other) => other !== each && titleOf(other) === each.title);
    return twice ? `${each.title} (${titleOf({ game: each.game, title: each.game })})` : titleOf(each);
  };
  const choices = [...titles, ...(only && !first ? [{ ...only, titled: true }] : [])]
    .sort((one, other) => titleOf(one).localeCompare(titleOf(other), language))
    .map((each) => [gamesOf(each), label(each)]);
  const current = only ? gamesOf(first ?? only) : "#/history";
  const show = (address) => location.replace(address);
  return select(t("Show the games of"), [["#/history", t("All games")], ...choices], current, show);
}

const nothingYet = (narrowed) =>
  empty(
    "trophy",
    narrowed ? t("No game has this title.") : t("No games yet. Each one that you play is kept here."),
    linkButton(t("New game"), "#/new", { class: "primary" }),
  );

function entry(summary, game) {
  function finisher({ seat, name, score, won }) {
    const who = [game.avatar(seat, summary.players), h("span.clip", name)];
    return h("span.finisher", { class: won && "won" }, who, won && crown(), score !== null && h("b", figure(score)));
  }
  const about = [h("h2", titleOf(summary)), h("small.soft", when(summary), " ", status(summary))];
  const content = [game.cover(), h("div", about, ranking(summary).map(finisher))];
  return h("li", { key: summary.id }, h("a.past-game", { href: `#/history/${summary.id}` }, content));
}

function status(summary) {
  const { id, over, unavailable } = summary;
  if (unavailable) return h("span.badge.warn", t("Unavailable"));
  if (over) return isLost(summary) && h("span.badge", t("Lost"));
  return id === table.state.id
    ? h("span.badge.good", t("On the table"))
    : h("span.badge.warn", t("Unfinished"));
}

const files = ({ titles, imports, most_bytes: most }) =>
  h(
    "div.card.menu",
    titles.length > 0 && downloadRow(t("Export all results"), "/api/results.csv", t("A CSV file, for a spreadsheet.")),
    menuRow(
      "upload",
      t("Import games"),
      table.hasKey ? () => importFile(most) : "#/join",
      t("An export of BG Stats, or a CSV file or record of Boardside. Up to {most} MB.", { most: most >> 20 }),
    ),
    imports.slice(0, 3).map((each) => menuRow("undo", t("Take an import back"), () => takeBack(each), sizeOf(each))),
  );

const sizeOf = ({ games, made }) => `${dateText(made)} · ${tn("{n} game", "{n} games", games)}`;

async function takeBack(batch) {
  const text = [h("p.caption", sizeOf(batch)), h("p", t("Its games leave the history, with any changes to them."))];
  if (!(await confirmed(t("Take an import back"), text, t("Take it back")))) return;
  if (await waiting(send("DELETE", `${IMPORT}/${batch.id}`))) toast(t("The import is taken back."));
}

function waiting(answer) {
  return answer.finally(sheet(t("One moment"), spinner(t("A long history takes some minutes. Play can go on."))).close);
}

async function importFile(most) {
  const file = await chooseFile();
  if (file?.size > most) return toast(t("That is larger than the limit of {most} MB.", { most: most >> 20 }), "bad");
  const found = file && (await waiting(sendFile("POST", `${IMPORT}?preview=1`, file)));
  if (found?.same_as) return importAgain(file, await get(`/api/history/${found.same_as}`));
  const done = found && (await mayAdd(found)) && (await waiting(sendFile("POST", IMPORT, file)));
  if (done) toast(tn("{n} game is imported.", "{n} games are imported.", done.added));
}

function mayAdd({ added, titles, known, left_out: leftOut, reasons }) {
  const folded = (head, lines) =>
    h("details", h("summary", head), h("ul.stack.bare", lines.map(([text, more]) => h("li.caption", text, h("small", more)))));
  const plays = titles.map((each) => [each.title, tn("{n} game", "{n} games", each.plays)]);
  const causes = reasons.map(({ where, why }) => [words(where), words(why)]);
  return sheet(
    added ? tn("{n} game will be added", "{n} games will be added", added) : t("Nothing to add"),
    known > 0 && h("p", tn("{n} game is in the history already.", "{n} games are in the history already.", known)),
    added > 0 && folded(tn("{n} title", "{n} titles", titles.length), plays),
    leftOut > 0 && folded(tn("{n} game is left out", "{n} games are left out", leftOut), causes),
    (close) => button(added ? t("Import") : t("OK"), () => close(added > 0), { class: "primary" }),
  ).closed;
}

async function importAgain(file, stored) {
  const content = [
    h("p.caption", list(stored.players), h("small", `${titleOf(stored)} · ${when(stored)}`)),
    h("p", t("If you import it again, it counts twice.")),
  ];
  const answers = { show: t("Show that game"), again: t("Import it again") };
  const choice = await askWhich(t("This game is in the history already"), content, answers);
  const shown = choice === "again" ? await sendFile("POST", "/api/history?again=1", file) : choice && stored;
  if (shown) location.hash = `#/history/${shown.id}`;
}
