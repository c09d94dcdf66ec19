// A correction from the first look to the last answer. It is tried out first, and again whenever the game goes on.
// In a game with secrets it is made at once, and made anew with each answer.

import { get, Refused, request } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { t } from "../lib/i18n.js";
import { sheet } from "../lib/sheet.js";
import { position, table, watch } from "../lib/state.js";
import { button, note, spinner } from "../lib/widgets.js";
import { deed, side, sides } from "./deeds.js";
import { asking, outcome } from "./outcome.js";

const READ_MS = 8000;

const kept = () => draft("correction", table.state.id);

/** The actions that a change counts on: with others, its numbers would mean something else. */
const footing = ({ type, at, to = 0, with: other = 0 }, actions) =>
  JSON.stringify(actions.slice(0, Math.max(type === "insert" ? at - 1 : at, to, other)).map(({ action }) => action));

/** `say` words the action that the change brings. */
export const propose = (change, found, say) =>
  new Proposal({ change, say, answers: [], footing: footing(change, found.actions) }, found);

/** Opens the one that a reload cut short. */
export function resumeProposal(found) {
  const plan = kept().get();
  if (!plan) return;
  const holds = plan.made ? plan.made === position(table.state) : plan.footing === footing(plan.change, found.actions);
  if (holds) new Proposal(plan, found);
  else kept().drop();
}

class Proposal {
  /** `plan.made` is the position that the correction has led to, once it is saved and still has questions. */
  constructor(plan, found) {
    const { body, close, closed } = sheet(t("Fix it like this?"));
    const [open, store] = [new AbortController(), kept()];
    Object.assign(this, { plan, found, body, close, store, signal: open.signal, reply: plan.reply, round: 0 });
    store.set(plan);
    closed.then(() => {
      open.abort();
      store.drop();
    });
    watch((state) => this.follow(state), open.signal);
  }

  follow(state) {
    if (this.saving || state.seq === this.seq) return;
    this.seq = state.seq;
    if (!this.plan.made) this.look();
    else if (position(state) === this.plan.made) this.draw();
    else this.close();
  }

  /** Tries the change on the game as it is now. */
  async look() {
    const [round, { state }] = [++this.round, table];
    const isLatest = () => round === this.round && !this.signal.aborted;
    this.draw({ looking: true, problem: null });
    try {
      const [{ actions }, { secret }] = await Promise.all([
        get("/api/log", READ_MS),
        get(`/api/history/${this.found.state.id}`, READ_MS),
      ]);
      if (!isLatest()) return;
      if (state.id !== this.found.state.id || footing(this.plan.change, actions) !== this.plan.footing)
        return this.draw({ looking: false, reply: null, problem: { message: gone() } });
      this.renewed ||= position(state) !== position(this.found.state);
      const reply = secret ? null : await this.send({ preview: true });
      if (isLatest()) this.draw({ looking: false, reply });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // When it is stale, the stream is about to bring the newer game.
      if (!isLatest() || error.status === 409) return;
      if (error.status === 422 && this.plan.answers.length) return this.answer([]);
      this.draw({ looking: false, reply: null, problem: error });
    }
  }

  send(flags) {
    const { change, answers } = this.plan;
    const given = answers.map(({ at, action }) => ({ at, action }));
    return request("POST", "/api/corrections", { seq: this.seq, change, answers: given, ...flags });
  }

  answer(answers) {
    if (this.saving) return;
    this.store.set(Object.assign(this.plan, { answers }));
    return this.plan.made ? this.save() : this.look();
  }

  async save() {
    if (this.saving) return;
    const blind = this.plan.made || !this.reply;
    this.draw({ saving: true, problem: null });
    try {
      const reply = await this.send({ instead: Boolean(this.plan.made) });
      if (!blind || !reply.questions.length) return this.close();
      this.store.set(Object.assign(this.plan, { made: position(reply.state), reply }));
      this.draw({ saving: false, reply, seq: reply.state.seq });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.draw({ saving: false, problem: error.status === 409 ? null : error, renewed: error.status === 409 });
    }
    this.follow(table.state);
  }

  draw(news) {
    Object.assign(this, news);
    const { plan, found, reply, problem, looking, saving } = this;
    const answer = ({ at }, choice) => this.answer([...plan.answers.filter((one) => one.at < at), { at, ...choice }]);
    const question = reply?.questions.find(({ needed }) => needed);
    const hopeless = problem && !problem.undecided;
    patch(
      this.body,
      this.renewed && !hopeless && note("info", t("The game went on meanwhile. Look at the fix again.")),
      !plan.made && sides(plan, found),
      plan.answers.length > 0 &&
        side(
          t("You said"),
          [
            plan.answers.map((choice) => deed(choice, found)),
            button(t("Answer again"), () => this.answer([]), { class: "quiet", icon: "undo" }),
          ],
          "good",
        ),
      looking || (saving && plan.made)
        ? spinner(t("Trying it out…"))
        : question
          ? asking(question, found, answer)
          : reply
            ? outcome(reply, found, answer)
            : !problem && blind(),
      problem && h("div", { role: "alert" }, note("bad", problem.message)),
      h("div.row.even.decision", { key: `buttons ${this.round}` }, this.buttons(looking || question || hopeless)),
    );
  }

  buttons(notYet) {
    const { plan, problem, saving } = this;
    const close = button(plan.made ? t("Close") : t("Cancel"), () => this.close());
    const main = (label, job) => button(label, job, { class: "primary", disabled: saving });
    if (problem?.undecided) return [close, main(t("Try again"), () => (plan.made ? this.save() : this.look()))];
    return [close, !notYet && !plan.made && main(t("Fix it"), () => this.save())];
  }
}

const gone = () => t("What you chose has been changed meanwhile. Close this, and look at the game again.");

const blind = () =>
  note("info", t("This game has secrets, so a fix cannot be tried out first. You can take it back afterwards."));
