// Who wins and how the game ends: at set-up, and in the game in play.

import { request, table } from "/static/lib/api.js";
import {
  button, caption, field, Form, h, NAME_BOX, range, replaced, same, segments, select, sheet, t, useNotes,
  useState,
} from "/static/lib/ui.js";

export const RULES = ["lowest_wins", "target", "rounds", "together", "teams", "categories"];

const MOST_PLAYERS = 20;
const AMOUNT_BOX = { type: "text", inputmode: "numeric", autocomplete: "off", placeholder: "–" };

/** Players who come later fill the first two teams in turn. */
export const fit = (options, players) => ({
  ...options,
  teams: options.teams && range(players).map((seat) => options.teams[seat] ?? seat % 2),
});

/** What is no whole number stays as it was typed, and the table says why it cannot be used. */
const amountOf = (text) => (/^\d{0,15}$/.test(text) ? Number(text) || null : text);

/** `draft` has `options`, `names` and `set`. `more` lies among the choices that few games need. */
export function rules(draft, more) {
  function amount(name, label, help) {
    const value = draft.options[name];
    const oninput = ({ target }) => draft.set(name, amountOf(target.value.trim()));
    const props = { ...AMOUNT_BOX, value: String(value ?? ""), "aria-invalid": typeof value === "string", oninput };
    return h("label.setting", caption(label, help), h("input.amount", props));
  }
  const ways = [
    [false, t("Highest wins")],
    [true, t("Lowest wins")],
  ];
  const winning = segments(t("Who wins?"), ways, draft.options.lowest_wins, (lowest) =>
    draft.set("lowest_wins", lowest),
  );
  return [
    h("div.setting.stacked", winning),
    amount("target", t("Target"), t("The game ends after a round that leaves somebody with this many or more.")),
    !draft.options.categories &&
      amount("rounds", t("Rounds"), t("Enter 1 for a single final scoring. With neither, you end the game by hand.")),
    h(Further, { draft, more }),
  ];
}

function Further({ draft, more }) {
  const [isOpen, open] = useState(false);
  const { together, teams, categories, title } = draft.options;
  if (!(isOpen || together || teams || categories || draft.day))
    return button(more ? t("Teams, named rows, another day") : t("Teams, named rows"), () => open(true), {
      class: "quiet wide",
      icon: "down",
    });
  function set(name, value) {
    open(true);
    draft.set(name, value);
  }
  const ways = Object.entries({ alone: t("Each alone"), teams: t("In teams"), together: t("Together") });
  function play(way) {
    set("together", way === "together");
    set("teams", way === "teams" ? (teams ?? []) : null);
  }
  function team(name, seat) {
    const count = Math.max(teams.length, Math.max(...teams) + 1);
    const choices = range(count).map((each) => [each, t("Team {number}", { number: each + 1 })]);
    const join = (chosen) => set("teams", replaced(teams, seat, Number(chosen)));
    const choice = select(name, choices, teams[seat], join, { class: "team" });
    return h("label.setting", h("span.caption.clip", name), choice);
  }
  function name({ target }) {
    const names = target.value.split("\n").map((line) => line.trim()).filter(Boolean);
    set("categories", names.length ? names : null);
  }
  return h(
    "div.stack",
    segments(t("Who plays with whom?"), ways, together ? "together" : teams ? "teams" : "alone", play),
    teams && h("div", draft.names.map(team)),
    h(
      "label.field",
      h("span.caption", t("Named rows"), h("small", t("For a game that is scored in categories: one on each line."))),
      h("textarea", { key: title, rows: 4, defaultValue: categories?.join("\n") ?? "", oninput: name }),
    ),
    more,
  );
}

/** All points are kept. A game that has ended goes on, if the new rules say so. */
export function mendRules(view, ui) {
  const atTable = (change) =>
    view.id === table.state.id && request("POST", "/api/corrections", { seq: table.state.seq, change });
  sheet(t("Change the rules"), (close) => h(Mending, { ...view, mend: ui.mend ?? atTable, close }));
}

function Mending({ players, options: before, mend, close }) {
  const [[changed, change], [typed, type]] = [useNotes(), useState("")];
  const joins = typed.trim() || undefined;
  const names = joins ? [...players, joins] : players;
  const options = fit({ ...before, ...changed }, names.length);
  async function save() {
    const mended = RULES.filter((rule) => !same(options[rule], before[rule]));
    const given = Object.fromEntries(mended.map((rule) => [rule, options[rule]]));
    if (mended.length || joins) await mend({ type: "rules", options: given, joins });
  }
  const newcomer = { ...NAME_BOX, value: typed, placeholder: t("Name"), oninput: ({ target }) => type(target.value) };
  const controls = h("div", rules({ options, names, set: (name, value) => change({ [name]: value }) }));
  return h(Form, { save, close }, controls, players.length < MOST_PLAYERS && field(t("Somebody joins"), newcomer));
}
