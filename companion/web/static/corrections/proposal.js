// A correction from the first look to the last answer. It is tried out first, and again whenever the game goes on.
// In a game with secrets it is made at once, and made anew with each answer.

import { draft, get, ifRefused, position, request, table, words } from "../lib/api.js";
import {
  button, h, icon, note, sheet, spinner, sum, t, tn, useLayoutEffect, useLoad, useNotes, useRef, useState, useTable,
} from "../lib/ui.js";
import { chooseAction } from "./chooser.js";
import { logEntry, side, sides } from "./entries.js";

const READ_MS = 8000;

const kept = () => draft("correction", table.state.id);

/** The actions that a change counts on: with others, its numbers would mean something else. */
const basisOf = ({ type, at, to = 0, with: other = 0 }, actions) =>
  JSON.stringify(actions.slice(0, Math.max(type === "insert" ? at - 1 : at, to, other)).map(({ action }) => action));

/** `say` words the action that the change brings. */
export const propose = (change, found, say) =>
  open({ change, say, answers: [], basis: basisOf(change, found.actions) }, found);

/** Opens the one that a reload cut short. */
export function resumeProposal(found) {
  const plan = kept().get();
  if (!plan) return;
  if (plan.made ? !isOvertaken(plan, table.state) : plan.basis === basisOf(plan.change, found.actions)) open(plan, found);
  else kept().drop();
}

function open(first, found) {
  const store = kept();
  sheet(t("Fix it like this?"), (close) => h(Proposal, { first, found, store, close })).closed.then(store.drop);
}

/** `made` is the reply to a correction that is saved, and still has questions. */
const isOvertaken = ({ made }, state) => made && state.seq >= made.state.seq && position(state) !== position(made.state);

function send({ change, answers }, seq, flags) {
  const given = answers.map(({ at, action }) => ({ at, action }));
  return request("POST", "/api/corrections", { seq, change, answers: given, ...flags });
}

/** For a stale request there is no problem to show: the stream is about to bring the newer game. */
const problemOf = ifRefused((problem) => (problem.status === 409 ? undefined : { problem }));

/** Resolves with the `reply` or a `problem`, and in a game with secrets with neither. */
async function tryOut(plan, { id }, state) {
  const [{ actions }, { secret }] = await Promise.all([get("/api/log", READ_MS), get(`/api/history/${id}`, READ_MS)]);
  if (state.id !== id || basisOf(plan.change, actions) !== plan.basis) return { problem: { message: gone() } };
  return secret ? {} : { reply: await send(plan, state.seq, { preview: true }) };
}

function Proposal({ first, found, store, close }) {
  const [plan, setPlan] = useState(first);
  const [saving, setSaving] = useState(false);
  // While it is saved, the game changes by this very correction.
  const [seen, { state: latest }] = [useRef(), useTable()];
  const state = saving ? seen.current : (seen.current = latest);
  const [failure, setFailure] = useNotes([state.seq, plan]);
  const look = () => (plan.made ? { reply: plan.made } : tryOut(plan, found.state, state).catch(problemOf));
  const trial = useLoad(look, [state.seq, plan]);
  useLayoutEffect(() => store.set(plan), [plan]);
  useLayoutEffect(() => void (isOvertaken(plan, state) && close()));

  async function save(wanted) {
    setSaving(true);
    try {
      const made = await send(wanted, Math.max(state.seq, plan.made?.state.seq ?? 0), { instead: Boolean(plan.made) });
      if ((trial.reply && !plan.made) || !made.questions.length) return close();
      setPlan({ ...wanted, made });
    } catch (error) {
      setFailure({ ...problemOf(error), wanted });
    }
    setSaving(false);
  }
  const withAnswers = (answers) => saving || (plan.made ? save : setPlan)({ ...plan, answers });
  const answer = ({ at }, choice) => withAnswers([...plan.answers.filter((one) => one.at < at), { at, ...choice }]);
  const again = () => (plan.made ? save(failure.wanted) : setPlan({ ...plan }));

  const [reply, problem] = [trial?.reply, failure.problem ?? trial?.problem];
  const question = reply?.questions.find(({ needed }) => needed);
  const hopeless = problem && !problem.undecided;
  const renewed = !plan.made && !hopeless && position(state) !== position(found.state);
  const main = (label, job) => button(label, job, { class: "primary", disabled: saving });
  function result() {
    if (!trial || (saving && plan.made)) return spinner(t("Trying it out…"));
    if (question) return asking(question, found, answer);
    return reply ? outcome(reply, found, answer) : !problem && blind();
  }
  return [
    renewed && note("info", t("The game went on meanwhile. Look at the fix again.")),
    !plan.made && sides(plan, found),
    plan.answers.length > 0 && said(plan.answers, found, () => withAnswers([])),
    result(),
    problem && h("div", { role: "alert" }, note("bad", problem.message)),
    h(
      "div.row.even.decision",
      { key: `buttons ${state.seq} ${plan.answers.length}` },
      button(plan.made ? t("Close") : t("Cancel"), () => close()),
      problem?.undecided
        ? main(t("Try again"), again)
        : trial && !question && !problem && !plan.made && main(t("Fix it"), () => save(plan)),
    ),
  ];
}

function said(answers, found, anew) {
  const again = button(t("Answer again"), anew, { class: "quiet", icon: "undo" });
  return side(t("You said"), [answers.map((choice) => logEntry(choice, found)), again], "good");
}

const gone = () => t("What you chose has been changed meanwhile. Close this, and look at the game again.");

const blind = () =>
  note("info", t("This game has secrets, so a fix cannot be tried out first. You can take it back afterwards."));

/** Something that only the players know. `answer(question, choice)` hears what they say. */
function asking(question, found, answer) {
  const { ask, choices } = question;
  const { own, game, state } = found;
  const row = (choice) => h("button.menu-row", { onclick: () => answer(question, choice) }, logEntry(choice, found));
  return h(
    "div.stack",
    { key: `question ${question.at}` },
    h("div", { role: "status" }, h("h3", own.inHindsight?.(ask, game) ?? words(ask, game.id))),
    choices.length > 2 && choices.some((choice) => own.steps?.(choice, state, game))
      ? choosing(t("Enter it"), question, found, answer, "primary")
      : h("div.card.menu.log", choices.map(row)),
  );
}

function choosing(label, question, found, answer, look) {
  const chosen = (choice) => choice && answer(question, choice);
  const begin = () => chooseAction(question.choices, found, { at: question.at }).then(chosen);
  return button(label, begin, { class: look, icon: "edit" });
}

function outcome({ changes, assumed, dropped, questions: [gap], state }, found, answer) {
  const told = (message) => words(message, found.game.id);
  const item = (message) => h("li.worded", told(message));
  const number = sum(dropped.map(({ params }) => params.count ?? 1));
  const count = tn("{n} later move no longer fits.", "{n} later moves no longer fit.", number);
  const next = state.question && t("Then: {question}", { question: told(state.question) });
  return [
    assumed.map((message) => note("warn", told(message))),
    dropped.length > 0 && [note("warn", count), h("ul.dropped.bare", dropped.map(item))],
    gap && choosing(t("Enter what happened instead"), gap, found, answer),
    !dropped.length && !assumed.length && note("good", t("Everything played since is kept.")),
    changes.length > 0 && h("ul.changes", changes.map(item)),
    next && h("p.row.soft", icon("play"), h("span.grow.worded", next)),
  ];
}
