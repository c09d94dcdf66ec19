// A dialog that slides up from the bottom, and the questions that are asked in one.

import { append, h, render } from "./dom.js";
import { useRef, useState, useTable } from "./hooks.js";
import { t } from "./i18n.js";
import { ifRefused } from "./requests.js";
import { button, field, iconButton, menuRow, NAME_BOX, note } from "./widgets.js";

/**
 * Opens a sheet. A part of its content may be a function of `close`, which follows the table and may use hooks.
 * Returns `close(answer)`, and `closed`: a promise of the answer, which is undefined if the sheet was dismissed.
 */
export function sheet(title, ...content) {
  const dialog = append(document.body, "dialog", { class: "sheet", "aria-label": title });
  let resolve;
  const closed = new Promise((settle) => (resolve = settle));
  function close(answer) {
    resolve(answer);
    dialog.close();
    dialog.remove();
  }
  dialog.onclose = () => close();
  dialog.addEventListener("click", ({ target }) => target === dialog && close());
  addEventListener("hashchange", () => close(), { once: true });
  render(h(Sheet, { title, content, close }), dialog);
  closed.then(() => render(null, dialog));
  dialog.showModal();
  return { close, closed };
}

function Sheet({ title, content, close }) {
  useTable();
  const parts = content.map((part) => (typeof part === "function" ? part(close) : part));
  const closer = iconButton("close", t("Close"), () => close());
  return [h("div.sheet-head", h("h2", title), closer), h("div.sheet-body.stack", parts)];
}

/** Resolves with true if the player agrees. `text` may also be elements. */
export async function confirmed(title, text, yes) {
  const answers = (close) =>
    h("div.row.even", button(t("Cancel"), () => close()), button(yes, () => close(true), { class: "primary" }));
  return (await sheet(title, typeof text === "string" ? h("p", text) : text, answers).closed) === true;
}

/** A handler that does the `job` if the player agrees. */
export const confirming = (title, text, yes, job) => async () => (await confirmed(title, text, yes)) && job();

/** Resolves with the name of one of the `answers`, an object of labels that begins with the likeliest. */
export function askWhich(title, content, answers) {
  const answer = ([name, label], place) => button(label, () => close(name), { class: !place && "primary" });
  const { close, closed } = sheet(title, content, Object.entries(answers).map(answer));
  return closed;
}

/** What can be done with the `subject`. Each row is false, or a list of an icon, a label, a job and perhaps help. */
export function menuSheet(title, subject, rows) {
  const row = ([lead, label, job, help]) => menuRow(lead, label, () => job(close()), help);
  const { close } = sheet(title, subject, h("div.card.menu", rows.filter(Boolean).map(row)));
}

/** Resolves with a seat, or with nothing. */
export function askSeat(title, players, game) {
  const rows = (close) => players.map((name, seat) => menuRow(game.avatar(seat), name, () => close(seat)));
  return sheet(title, (close) => h("div.menu", rows(close))).closed;
}

/** Gives a form's `onsubmit`, and an element with the reason for which `save(form)` was refused. */
export function useSubmit(save) {
  const [problem, setProblem] = useState();
  const saving = useRef(false);
  async function onsubmit(event) {
    event.preventDefault();
    if (saving.current) return;
    saving.current = true;
    setProblem(null);
    await save(event.target).catch(ifRefused(setProblem)).finally(() => (saving.current = false));
  }
  return [onsubmit, h("div.refusal", { role: "alert" }, problem && note("bad", problem.message))];
}

/** A form for a sheet. It calls `close` when cancelled, and after `save(form)` unless that resolves with false. */
export function Form({ save, close, no = t("Cancel"), yes = t("Save"), children }) {
  const [onsubmit, refusal] = useSubmit(async (form) => (await save(form)) !== false && close());
  const buttons = [button(no, () => close()), button(yes, null, { type: "submit", class: "primary" })];
  return h("form.stack", { onsubmit }, children, refusal, h("div.row.even", buttons));
}

/** A sheet with one text box and `more` below it, for `save(text, form)`. */
export function askForText(title, label, props, more, save) {
  const ref = {};
  const box = field(label, { ...NAME_BOX, ref, ...props });
  sheet(title, (close) => h(Form, { save: (form) => save(ref.current.value.trim(), form), close }, box, more));
  ref.current.select();
}
