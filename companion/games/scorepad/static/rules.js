// Who wins and how the game ends: at set-up, and in the game in play.

import { request } from "/static/lib/api.js";
import { h, range } from "/static/lib/dom.js";
import { useNotes, useState } from "/static/lib/hooks.js";
import { t } from "/static/lib/i18n.js";
import { sheet } from "/static/lib/sheet.js";
import { table } from "/static/lib/state.js";
import { button, field, segments } from "/static/lib/widgets.js";
import { form, submit } from "/static/workshop/common/parts.js";

export const RULES = ["lowest_wins", "target", "rounds", "together", "teams", "categories"];

const MOST_PLAYERS = 20;

/** Players who come later fill the first two teams in turn. */
export const fit = (options, players) => ({
  ...options,
  teams: options.teams && range(players).map((seat) => options.teams[seat] ?? seat % 2),
});

/** What is no whole number stays as it was typed, and the table says why it cannot be used. */
const amountOf = (text) => (/^\d{0,15}$/.test(text) ? Number(text) || null : text);

/** `draft` has `options`, `names` and `set`. `more` lies among the choices that few games need. */
export function rules(draft, more) {
  const amount = (name, label, help) =>
    h(
      "label.setting",
      h("span.caption", label, h("small", help)),
      h("input.amount", {
        type: "text",
        inputmode: "numeric",
        autocomplete: "off",
        placeholder: "–",
        value: String(draft.options[name] ?? ""),
        "aria-invalid": typeof draft.options[name] === "string",
        oninput: (event) => draft.set(name, amountOf(event.target.value.trim())),
      }),
    );
  const ways = [
    [false, t("Highest wins")],
    [true, t("Lowest wins")],
  ];
  return [
    h(
      "div.setting.stacked",
      segments(t("Who wins?"), ways, draft.options.lowest_wins, (lowest) => draft.set("lowest_wins", lowest)),
    ),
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
    return button(more ? t("Teams, named rows, another day") : t("Teams, named rows"), () => open(true), { class: "quiet wide", icon: "down" });
  function set(name, value) {
    open(true);
    draft.set(name, value);
  }
  const ways = Object.entries({ alone: t("Each alone"), teams: t("In teams"), together: t("Together") });
  function play(way) {
    set("together", way === "together");
    set("teams", way === "teams" ? (teams ?? []) : null);
  }
  const team = (name, seat) =>
    h(
      "label.setting",
      h("span.caption.clip", name),
      h(
        "select.team",
        { value: teams[seat], onchange: ({ target }) => set("teams", teams.map((old, at) => (at === seat ? Number(target.value) : old))) },
        range(Math.max(teams.length, ...teams.map((each) => each + 1))).map((value) => h("option", { value }, t("Team {number}", { number: value + 1 }))),
      ),
    );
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
    const mended = RULES.filter((rule) => JSON.stringify(options[rule]) !== JSON.stringify(before[rule]));
    const given = Object.fromEntries(mended.map((rule) => [rule, options[rule]]));
    if (mended.length || joins) await mend({ type: "rules", options: given, joins });
    close();
  }
  const newcomer = { value: typed, maxlength: 100, autocomplete: "off", oninput: ({ target }) => type(target.value) };
  const controls = [
    h("div", rules({ options, names, set: (name, value) => change({ [name]: value }) })),
    players.length < MOST_PLAYERS && field(t("Somebody joins"), { ...newcomer, placeholder: t("Name") }),
  ];
  return form(save, controls, [button(t("Cancel"), () => close()), submit(t("Save"))]);
}
