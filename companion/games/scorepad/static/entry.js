// Where this phone is writing, and what its keys do. Both outlast a reload, and no other phone moves its text.

import { discardReturned, outbox, REACTION_MS } from "/static/lib/api.js";
import { range, useDraft, useRef } from "/static/lib/ui.js";
import { faultOf, hasPoints, valueOf } from "./sums.js";

export const sameCell = (one, other) => Boolean(one && other) && one.round === other.round && one.seat === other.seat;

/** The rows with what this phone has written and the table has not answered, so that nobody waits for it. */
function withWaiting({ rows: known, players, options, over }, waiting) {
  const rows = known.map((row) => [...row]);
  let open = over ? null : rows.length;
  for (const { type, round, seat, points, closes } of waiting) {
    if (type === "points" && seat < rows[round - 1]?.length) rows[round - 1][seat] = points;
    if (round !== open || (type === "points" && !closes && rows[round - 1].includes(null))) continue;
    open = open === (options.categories?.length || options.rounds) ? null : rows.push(players.map(() => null));
  }
  return { rows, open };
}

export function useEntry(view, ui) {
  const [kept, keep] = useDraft(`${view.game}.${ui.mend ? "past" : "entry"}`, view.id);
  return new Entry({ view, ui, kept, keep, enteredAt: useRef(-Infinity) });
}

class Entry {
  /**
   * `open` is the round that is being written, or null. `cell` is where the keys write, or null.
   * The notes have the cell that was `picked`, its `text`, what was `seen` when the typing began, and `mine`,
   * this phone's cells in the open round.
   */
  constructor({ view, ui, kept, keep, enteredAt }) {
    Object.assign(this, { view, ui, keep, enteredAt }, withWaiting(view, ui.waiting));
    this.notes = { mine: [], ...(ui.act && kept) };
    const { picked, text = "", seen } = this.notes;
    // What is typed stays on the keys, even if an undo or the game's end has taken its round away.
    const holds = picked && (text || picked.round <= this.rows.length);
    const place = ui.act && (holds ? picked : this.nextBlank());
    this.cell = place && { ...place, player: view.players[place.seat], old: this.at(place), text };
    this.seen = (text && seen) || { points: this.cell?.old, over: view.over };
  }

  at({ round, seat }) {
    return this.rows[round - 1]?.[seat] ?? null;
  }

  /** On from this phone's last points that still stand, so that two phones keep to their own players. */
  nextBlank() {
    if (!this.open) return null;
    const [round, { length }] = [this.open, this.view.players];
    const from = this.notes.mine.filter((own) => own.round === round && this.at(own) !== null).at(-1)?.seat ?? 0;
    const places = range(length, from).map((seat) => ({ round, seat: seat % length }));
    return places.find((place) => this.at(place) === null);
  }

  note(notes) {
    this.keep({ mine: this.notes.mine, ...notes });
  }

  type(text) {
    const { round, seat } = this.cell;
    this.note({ picked: { round, seat }, text, seen: this.seen });
  }

  /** What was typed is written down first, as it would be on paper. */
  pick(picked) {
    if (!sameCell(this.cell, picked) && this.writeTyped()) this.note({ picked });
  }

  /** With nothing typed, a blank gets 0, and other points stay. */
  enter() {
    // The second touch of a double one would give the next player 0.
    if (!this.cell.text && performance.now() - this.enteredAt.current < REACTION_MS) return;
    this.enteredAt.current = performance.now();
    if (hasPoints(this.cell.text) || (this.cell.old === null && !this.view.over)) this.writeCell();
    this.note({});
  }

  /** An empty round cannot be ended, so that neither a double touch nor a second phone ends two. */
  get isBegun() {
    return this.isClosing || this.rows[this.open - 1].some((points) => points !== null);
  }

  /** Whether there are typed points that can end the open round as they are written. */
  get isClosing() {
    return this.cell?.round === this.open && hasPoints(this.cell.text);
  }

  closeRound() {
    this.writeTyped(this.isClosing && { closes: true });
    if (!this.isClosing) this.ui.act({ type: "close", round: this.open }, { anyTurn: true });
    this.note({});
  }

  /** The rows as they will be once the typed points are written. */
  get withTyped() {
    const { cell, rows } = this;
    const isTyped = (round, seat) => sameCell(cell, { round, seat }) && hasPoints(cell.text);
    return rows.map((row, at) => row.map((points, seat) => (isTyped(at + 1, seat) ? valueOf(cell.text) : points)));
  }

  /** The typed points may end the game themselves. */
  finish(fields) {
    const isLate = this.view.over || hasPoints(this.cell?.text ?? "");
    this.writeTyped();
    this.ui.act({ type: "finish", ...fields, ...(isLate && { after_end: true }) }, { anyTurn: true });
    this.note({});
  }

  /** False if the text must be put right first. */
  writeTyped(more) {
    const text = this.cell?.text ?? "";
    if (hasPoints(text)) this.writeCell(more);
    return !faultOf(text);
  }

  writeCell(more) {
    const { round, seat, text, old } = this.cell;
    if (round === this.open)
      this.notes.mine = [...this.notes.mine.filter((own) => own.round === round), { round, seat }];
    if (valueOf(text) !== old || more) this.write({ round, seat, points: valueOf(text), ...more }, this.seen);
  }

  /** The points count only while their cell, and the game's end, are as they were `seen`. Else they return. */
  write({ round, seat, points, closes }, seen) {
    const action = { type: "points", round, seat, points, closes, ...(seen.over && { after_end: true }) };
    const expects = { [`rows.${round - 1}.${seat}`]: seen.points, ...(!seen.over && { over: false }) };
    this.forget(action);
    this.ui.act(action, { anyTurn: true, expects });
  }

  /** The first points that have returned, as they were last typed for their cell. */
  get returned() {
    const all = outbox.returned.filter(({ game }) => game === this.view.id).map(({ body }) => body.action);
    return this.ui.act && all.filter((each) => sameCell(each, all[0])).at(-1);
  }

  forget(place) {
    if (this.ui.mend) return;
    discardReturned(({ game, body }) => game !== this.view.id || sameCell(body.action, place));
  }
}
