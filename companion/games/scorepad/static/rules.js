// Who wins and how the game ends: at set-up, and in the game in play.

import { request } from "/static/lib/api.js";
import { h } from "/static/lib/dom.js";
import { useNotes } from "/static/lib/hooks.js";
import { t } from "/static/lib/i18n.js";
import { sheet } from "/static/lib/sheet.js";
import { table } from "/static/lib/state.js";
import { button, segments } from "/static/lib/widgets.js";
import { form, submit } from "/static/workshop/common/parts.js";

export const RULES = ["lowest_wins", "target", "rounds"];

/** What is no whole number stays as it was typed, and the table says why it cannot be used. */
const amountOf = (text) => (/^\d{0,9}$/.test(text) ? Number(text) || null : text);

export function rules(draft) {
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
    amount("rounds", t("Rounds"), t("Enter 1 for a single final scoring. With neither, you end the game by hand.")),
  ];
}

/** All points are kept. A game that has ended goes on, if the new rules say so. */
export const mendRules = (view) => sheet(t("Change the rules"), (close) => h(Mending, { ...view, close }));

function Mending({ id, options: before, close }) {
  const [changed, change] = useNotes();
  const options = { ...before, ...changed };
  async function save() {
    const mended = RULES.filter((rule) => options[rule] !== before[rule]);
    const change = { type: "rules", options: Object.fromEntries(mended.map((rule) => [rule, options[rule]])) };
    if (mended.length && id === table.state.id)
      await request("POST", "/api/corrections", { seq: table.state.seq, change });
    close();
  }
  const controls = h("div", rules({ options, set: (name, value) => change({ [name]: value }) }));
  return form(save, controls, [button(t("Cancel"), () => close()), submit(t("Save"))]);
}
