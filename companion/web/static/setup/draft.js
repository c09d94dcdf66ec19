// A game that is being set up. It starts from the last players and options, and is kept until it starts.

import { draft } from "../lib/api.js";
import { coded, person, same, t } from "../lib/ui.js";

/** The first mode, with the laying done by a shuffle. */
export const PRACTICE = "practice";

export class Draft {
  /** `onChange` is called after each change. A game that is only `triedOut` has too few tags to lay its board. */
  constructor(catalog, game, own, onChange, triedOut) {
    const entry = catalog.games.find(({ id }) => id === game.id);
    const counts = Object.keys(entry.defaults).map(Number);
    Object.assign(this, { entry, own, onChange, most: Math.max(...counts) });
    this.traits = game.modes;
    const others = catalog.games.find(({ id }) => id === catalog.last)?.setup;
    const { players = [], bots = [], options = {} } = entry.setup ?? { players: others?.players };
    this.seats = players.slice(0, this.most).map((name, seat) => ({ name, bot: bots?.[seat] ?? null }));
    this.ways = [...entry.offered, ...(own.practice ? [PRACTICE] : [])];
    this.way = options.mode ?? entry.mode;
    if (!this.ways.includes(this.way)) [this.way] = this.ways;
    if (triedOut && this.traits[this.way].lay) this.way = entry.offered.find((way) => !this.traits[way].lay) ?? this.way;
    // A game that can be played alone is still mostly played by two or more.
    const atFirst = players.length ? this.least : Math.min(Math.max(this.least, 2), this.most);
    while (this.seats.length < atFirst) this.seats.push({ name: "", bot: null });
    if (options.on_screen && own.practice) this.way = PRACTICE;
    this.chosen = this.differences(options);
    // A name that nobody typed stays a stand-in.
    for (const [seat, player] of this.seats.entries())
      if (player.name === this.standIn(seat)) player.name = "";
    this.kept = draft(`setup.${entry.id}`, [this.ways, entry.levels, counts]);
    Object.assign(this, this.kept.get());
  }

  changed() {
    const { seats, way, chosen, day } = this;
    this.kept.set({ seats, way, chosen, day });
    this.onChange();
  }

  /** The seat that one more person would take: the first with no name, or a new one. Null if all are taken. */
  get freeSeat() {
    const empty = this.seats.findIndex(({ name }, seat) => !person(name) && !this.botAt(seat));
    if (empty >= 0) return empty;
    return this.seats.length < this.most ? this.seats.length : null;
  }

  get defaults() {
    return this.entry.defaults[this.seats.length];
  }

  /** Only what differs is kept, since a default may depend on the number of players. */
  differences(options) {
    const ofBoard = ["mode", "on_screen", ...(this.own.BOARD_OPTIONS ?? [])];
    const isChosen = ([name, value]) => !ofBoard.includes(name) && !same(value, this.defaults[name]);
    return Object.fromEntries(Object.entries(options).filter(isChosen));
  }

  get mode() {
    return this.way === PRACTICE ? this.entry.modes[0] : this.way;
  }

  get least() {
    return this.traits[this.mode].fewest;
  }

  get options() {
    const options = { ...this.defaults, ...this.entry.board, ...this.chosen, mode: this.mode };
    return this.own.fit?.(options, this.seats.length) ?? options;
  }

  get allowsBots() {
    return this.traits[this.mode].bots && this.entry.levels.length > 0;
  }

  botAt(seat) {
    return this.allowsBots ? this.seats[seat].bot : null;
  }

  standIn(seat) {
    if (!this.botAt(seat)) return t("Player {number}", { number: seat + 1 });
    const typed = this.seats.map(({ name }) => person(name));
    const free = coded("bot_names").split(", ").filter((name) => !typed.includes(person(name)));
    return free[this.seats.filter((_, at) => at < seat && this.botAt(at) && !typed[at]).length % free.length];
  }

  get names() {
    return this.seats.map(({ name }, seat) => (person(name) ? name.trim() : this.standIn(seat)));
  }

  set(name, value) {
    this.chosen = this.differences({ ...this.chosen, [name]: value });
    this.changed();
  }

  choose(way) {
    this.way = way;
    while (this.seats.length < this.least) this.seats.push({ name: "", bot: null });
    this.changed();
  }

  /** The seat after the last is a new one. */
  edit(seat, fields) {
    this.seats[seat] = { name: "", bot: null, ...this.seats[seat], ...fields };
    this.changed();
  }

  remove(seat) {
    this.seats.splice(seat, 1);
    for (const [name, value] of Object.entries(this.chosen))
      if (Array.isArray(value) && !this.own.NOT_BY_SEAT?.includes(name))
        this.chosen[name] = value.filter((_, other) => other !== seat);
    this.changed();
  }

  record() {
    const practice = this.way === PRACTICE && this.own.practice();
    const options = { ...this.options, ...(practice && { ...practice.options, on_screen: true }) };
    const bots = this.seats.map((_, seat) => this.botAt(seat));
    return { game: this.entry.id, players: this.names, bots, options, actions: practice.actions ?? [] };
  }
}
