// A correction is shown before it is made: what changes, and what would be lost.

import { Refused, request } from "../lib/api.js";
import { icon } from "../lib/assets.js";
import { fill, h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { sheet } from "../lib/sheet.js";
import { button, note, spinner } from "../lib/widgets.js";
import { words } from "../lib/words.js";
import { form, submit } from "../workshop/common/parts.js";

/** An entry of the log, or a choice: who did it, in words, and with the piece that it is about. */
export function deed({ action, say }, { game, own, state }) {
  const piece = own.pieceIn?.(action, say, state);
  const brief = own.brief?.(action, say, game);
  const { seat, player } = say.params;
  const told = brief
    ? h("span.caption", h("span.clip", player), h("small", brief))
    : h("span.grow.worded", words(say, game.id));
  return h("span.deed", seat != null && game.avatar(seat), told, piece && game.picture(piece));
}

/** `pictures` has `before` and `after`, or `removed` and `added`. */
export async function propose(change, found, pictures) {
  // The revision that was looked at: after another one, the numbers could mean other actions.
  const correct = (preview) =>
    request("POST", "/api/corrections", { seq: found.state.seq, change, preview }).catch((error) =>
      explained(error, found),
    );
  const { body, close } = sheet(t("Fix it like this?"), sides(pictures), spinner(t("Trying it out…")));
  const apply = async () => close(await correct(false));
  try {
    const outlook = found.secret ? blind() : outcome(await correct(true), found);
    fill(
      body,
      form(apply, [sides(pictures), outlook], [button(t("Cancel"), () => close()), submit(t("Fix it"))]),
    );
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    fill(
      body,
      sides(pictures),
      h("div", { role: "alert" }, note("bad", error.message)),
      button(t("Cancel"), () => close()),
    );
  }
}

/** An action's number means nothing at the table, so a refusal names the action in words. */
function explained(error, { actions, game }) {
  if (error.code !== "in_action") throw error;
  const [turn, reason] = [actions[error.params.number - 1].say, error.params.cause].map((message) =>
    words(message, game.id),
  );
  throw Object.assign(error, { message: t("It clashes with this: “{turn}” {reason}", { turn, reason }) });
}

function sides({ before, after, removed, added }) {
  const side = (label, content, tone) =>
    content && h("div.side", { class: tone }, h("small", label), content);
  return [
    side(t("Now"), before),
    side(t("After the fix"), after, "good"),
    side(t("Taken out"), removed, "bad"),
    side(t("Put in"), added, "good"),
  ];
}

const blind = () =>
  note(
    "info",
    t("This game has secrets, so a fix cannot be tried out first. You can take it back afterwards."),
  );

function outcome({ dropped, state }, found) {
  const { game, actions } = found;
  const lost = ({ params }) =>
    h("li", deed(actions[params.number - 1], found), h("small.soft.worded", words(params.cause, game.id)));
  const score = (name, seat) =>
    state.scores[seat] !== found.state.scores[seat] &&
    h(
      "p.row",
      game.avatar(seat),
      h("span.clip.grow", name),
      h("b", `${found.state.scores[seat]} → ${state.scores[seat]}`),
    );
  return [
    dropped.length
      ? [
          note(
            "warn",
            tn(
              "{n} later action no longer fits, and is dropped.",
              "{n} later actions no longer fit, and are dropped.",
              dropped.length,
            ),
          ),
          h("ul.dropped.bare", dropped.map(lost)),
          h(
            "p.soft",
            t(
              "After a dropped turn, later ones go to the wrong players until you insert what was really played.",
            ),
          ),
        ]
      : note("good", t("Everything played since is kept.")),
    state.players.map(score),
    h(
      "p.row.soft",
      icon("play"),
      h(
        "span.grow.worded",
        t("Then: {question}", { question: words(state.question ?? state.events.at(-1), game.id) }),
      ),
    ),
  ];
}
