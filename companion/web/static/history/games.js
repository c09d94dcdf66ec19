// The list of games, newest first.

import { allGames, get, table, toastRefusal } from "../lib/api.js";
import {
  button, empty, figure, h, language, linkButton, list, live, menuRow, select, sheet, t, toast,
} from "../lib/ui.js";
import { chooseFile, downloadRow, sendFile } from "../workshop/files.js";
import { crown, gameOf, gamesOf, isLost, ranking, titleOf, top, when } from "./parts.js";

export async function screen(query) {
  const games = await allGames();
  const only = query.has("title") && { game: query.get("game") ?? "", title: query.get("title") };
  const getPage = (more) => get(`/api/history?${new URLSearchParams({ ...only, ...more })}`);
  /** The newest page is fetched anew, and the older ones that were asked for stay. */
  async function load(known = { games: [] }) {
    const [page, { titles }] = await Promise.all([getPage(), get("/api/titles")]);
    const next = known.games.findIndex(({ id }) => id === page.games.at(-1)?.id) + 1;
    const isOlder = ({ id }) => !page.games.some((game) => game.id === id);
    const older = page.more && next ? known.games.slice(next).filter(isOlder) : [];
    return { titles, games: [...page.games, ...older], more: older.length ? known.more : page.more };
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
      files(listing.titles.length > 0),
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

const files = (anyGames) =>
  h(
    "div.card.menu",
    anyGames && downloadRow(t("Export all results"), "/api/results.csv", t("A CSV file, for a spreadsheet.")),
    menuRow(
      "upload",
      t("Import a game"),
      table.hasKey ? importRecord : "#/join",
      t("From a record that Boardside exported."),
    ),
  );

async function importRecord() {
  const file = await chooseFile();
  let summary = file && (await sendFile("POST", "/api/history?again=0", file));
  const choice = summary?.same_as ? await askAboutDuplicate(summary) : "new";
  if (choice === "again") summary = await sendFile("POST", "/api/history?again=1", file);
  if (!summary || !choice) return;
  if (choice !== "show") toast(t("The game is imported."));
  location.hash = `#/history/${summary.id}`;
}

function askAboutDuplicate(stored) {
  const { close, closed } = sheet(
    t("This game is in the history already"),
    h("p.caption", list(stored.players), h("small", `${titleOf(stored)} · ${when(stored)}`)),
    h("p", t("If you import it again, it counts twice.")),
    button(t("Show that game"), () => close("show"), { class: "primary" }),
    button(t("Import it again"), () => close("again")),
  );
  return closed;
}
