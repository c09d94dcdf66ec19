// One game's pieces: their tags, names and icons. While a task waits for their tags, its guide takes their place.

import { laysIn, stretch } from "../corrections/entries.js";
import { CARDS, post, request, send, table, wear } from "../lib/api.js";
import {
  beads, button, confirming, field, Form, group, h, heading, icon, iconButton, live, menuSheet, NAME_BOX, note,
  pictureButton, sheet, t, tn, useDraft, useEffect,
} from "../lib/ui.js";
import { catalogEntry } from "./games.js";
import { faultyTags, forgetTags, inventory, progress } from "./inventory.js";
import { begin, readerMissing, running, stepBack, stopButton } from "./task.js";

/** `page` may say where the arrow leads `back`, give a `lead` to the pieces, and draw what comes `first`. */
export function piecesScreen(entry, game, signal, page = {}) {
  if (!signal.aborted) wear(game.id);
  return live("/api/tags", ({ tags }) => {
    useEffect(() => void (awaited.length && replaceSticker(awaited.pop(), game, signal)), []);
    const stock = inventory(entry, tags);
    const task = running("enrol") ?? running("replace");
    const kind = stock.pieces.find(({ id }) => id === task?.piece);
    const guide = kind && (task.task === "enrol" ? enrolment : replacement);
    // A reload stops the task, and the next tap would be a move in the game. So the page begins it again.
    const wasEnrolling = history.state?.enrolling && stock.done < stock.total;
    useEffect(() => void (wasEnrolling && begin({ task: "enrol", game: game.id }, signal)), []);
    useEffect(() => history.replaceState({ enrolling: guide === enrolment }, ""), [guide]);
    return [
      heading(game.title, table.state.checklist ? "#/" : (page.back ?? "#/workshop/tags")),
      !("bridge" in table.state.parts) && readerMissing(),
      faultyTags(stock.pieces.flatMap((each) => each.tags)),
      guide ? guide(task, kind.piece, game, stock.pieces[0].piece) : overview(stock, game, signal, page),
    ];
  });
}

const skip = () => post("/api/workshop/skip");

const beacon = (piece, game) => h("div.beacon", { key: piece }, game.picture(piece));

const count = (have, need, key) => h("p.big-count", h("b", { key }, have), ` / ${need}`);

/** `first` is the piece that enrolling begins with. */
function enrolment({ have, need, done, total }, piece, game, first) {
  const several = tn(
    "Tap {n} piece of this kind on the reader.",
    "Lay all {n} pieces of this kind in a row and sweep the reader along it, or tap each.",
    need,
  );
  const guide = h("section.card.guide", { key: "enrolment" }, [
    game.canName(piece) && iconButton("edit", namingTitle(piece, game), () => nameAndIcon(piece, game)),
    beacon(piece, game),
    h("div", { role: "status" }, h("h2", game.name(piece)), count(have, need, `${piece} ${have}`)),
    beads(have, need),
    h("p", need === 1 ? t("Tap it on the reader.") : several),
  ]);
  const keys = [
    stepBack({ disabled: !done && piece === first }),
    button(t("Skip"), skip, { icon: "last" }),
    stopButton(),
  ];
  return [guide, progress({ done, total }), h("div.guide-keys", keys)];
}

function replacement({ have, need }, piece, game) {
  const others = t("Now tap each other piece of this kind. The tag that is left over is the lost one.");
  const guide = h("section.card.guide", { key: "replacement", role: "status" }, [
    beacon(piece, game),
    h("h2", game.name(piece)),
    need > 0 && [count(have, need, have), beads(have, need)],
    h("p", need ? others : t("Put a new sticker on the piece, and tap it on the reader.")),
    h("p.soft", icon("info"), " ", t("Until then, taps do not count in the game.")),
  ]);
  return [guide, have > 0 && button(t("No other has a sticker"), skip), stopButton(t("Cancel"))];
}

function overview(stock, game, signal, page) {
  const look = { class: "primary wide", icon: "tag" };
  const enrol = (fresh) => () => begin({ task: "enrol", game: game.id, fresh }, signal);
  const warning = t("All these tags are forgotten, and you tap them anew. Names and icons stay.");
  const startOver = confirming(t("Enrol everything again?"), warning, t("Forget the tags"), enrol(true));
  const goOn = button(stock.done ? t("Go on enrolling") : t("Start enrolling"), enrol(false), look);
  const next = stock.done < stock.total ? goOn : note("good", t("Every piece has its tag."));
  return [
    page.first?.(),
    h("div.card.stack", { key: "progress" }, progress(stock), next),
    h("p.lead-in", page.lead ?? t("Touch a piece to match it to your box, or to replace a lost sticker.")),
    h("div.kinds", stock.pieces.map((kind) => kindButton(kind, game, signal))),
    stock.done > 0 && button(t("Enrol everything again"), startOver, { class: "danger" }),
  ];
}

function kindButton(kind, game, signal) {
  const { piece, need, tags } = kind;
  const badge =
    tags.length < need
      ? h("span.badge", `${tags.length}/${need}`)
      : h("span.badge.good", icon("check"), `${need}/${need}`);
  const onclick = () => offer(kind, game, signal);
  return h("button.kind", { onclick }, game.picture(piece), h("span.kind-name", game.name(piece)), badge);
}

function offer(kind, game, signal) {
  const { piece, need, tags } = kind;
  const replaces = tags.length >= need || tags.some((tag) => tag.laid);
  const warning = t("{piece} must then be enrolled again. The other pieces keep their tags.", {
    piece: game.name(piece),
  });
  const forget = confirming(t("Forget its tags"), warning, t("Forget the tags"), () => forgetTags(tags));
  menuSheet(game.name(piece), h("div.showpiece", game.picture(piece)), [
    game.canName(piece) && ["edit", namingTitle(piece, game), () => nameAndIcon(piece, game)],
    ["tag", replaces ? t("Replace a lost sticker") : t("Give it a sticker"), () => replaceSticker(kind, game, signal)],
    tags.length > 0 && ["trash", t("Forget its tags"), forget],
  ]);
}

/** In the middle of a game, the piece is told from its like by where it was laid. */
async function replaceSticker(kind, game, signal) {
  const lost = await whichTag(kind, game);
  if (lost) await begin({ task: "replace", piece: kind.id, old: lost.uid }, signal);
}

const awaited = [];

/** Leads from another screen to that of the game's pieces, which takes over. */
export function goAndReplace(kind, game) {
  awaited[0] = kind;
  location.hash = game.id === CARDS ? "#/workshop/cards" : `#/workshop/tags/${game.id}`;
}

/** Resolves with the lost tag, with `{}` if the table must find it out, and with nothing if cancelled. */
async function whichTag({ need, tags }, game) {
  const laid = tags.filter((tag) => tag.laid).sort((one, other) => one.laid - other.laid);
  if (need === 1 || !laid.length) return {};
  const [log, own] = await Promise.all([send("GET", "/api/log"), game.module("corrections.js")]);
  if (!log) return null;
  const pieces = own.pieceOf ? laysIn(log.actions, game).map(({ action }) => own.pieceOf(action)) : [];
  const whereabouts = (place) => [h("span", t("Place {place}", { place })), stretch(pieces, game, [place], 1)];
  const choice = (tag) => h("button.button.whereabouts", { onclick: () => close(tag) }, whereabouts(tag.laid));
  const { close, closed } = sheet(
    t("Which one lost its sticker?"),
    h("p.lead-in", t("Find it by where it was laid, and by its neighbours.")),
    laid.map(choice),
    button(t("None of these"), () => close({})),
  );
  return closed;
}

const namingTitle = (piece, game) => (game.icons(piece).length ? t("Name and icon") : t("Name"));

const nameAndIcon = (piece, game) => sheet(namingTitle(piece, game), (close) => h(Naming, { piece, game, close }));

function Naming({ piece, game, close }) {
  const [{ name = "", icon } = game.owners(piece), keep] = useDraft(`name.${game.id}/${piece}`, game.owners(piece));
  const current = icon ?? game.iconOf(piece);
  const put = (one, look) => request("PUT", `/api/names/${game.id}/${one}`, look);
  async function save() {
    const [holder, freed] = [await holderOf(icon, piece, game), game.iconOf(piece)];
    await put(piece, { name: name?.trim() || undefined, icon });
    // Two kinds with one picture could not be told apart, so they swap.
    if (holder) await put(holder, { ...game.owners(holder), icon: freed });
  }
  const pick = (id) => () => keep({ name, icon: id });
  const choice = (id) =>
    pictureButton(game.picture(piece, id), game.iconName(id), pick(id), { "aria-pressed": id === current });
  const placeholder = game.look.name?.(piece, current, game) ?? piece;
  const oninput = ({ target }) => keep({ name: target.value, icon });
  return h(Form, { save, close: () => close(keep(undefined)) }, [
    field(t("Name"), { ...NAME_BOX, value: name, placeholder, oninput }),
    game.icons(piece).length > 0 && [
      group("div.picture-grid", t("Icon"), game.icons(piece).map(choice)),
      h("small.soft", t("If another piece has that icon, the two swap.")),
    ],
  ]);
}

/** Another piece that has this icon, and could have a different one. */
async function holderOf(icon, piece, game) {
  const others = Object.keys((await catalogEntry(game.id)).pieces).filter((other) => other !== piece);
  return others.find((other) => game.icons(other).includes(icon) && game.iconOf(other) === icon);
}
