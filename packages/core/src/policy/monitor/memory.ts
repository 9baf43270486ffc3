import { compareExact, type Exact } from "../../resources/exact.ts";
import { type Amount, type Evidence, InFlight, minus, NOTHING, plus } from "./amounts.ts";
import { KeyedRows, listSpellings } from "./keyed-rows.ts";
import { type Keys, SUMMARY, UNKNOWN } from "./keys.ts";
import type { Binding, State } from "./step.ts";
import { type Due, Window } from "./window.ts";

export interface MemoryShape {
  /** Sets its keys apart from those of the rule's other pasts. */
  readonly id: number;
  readonly restricts: boolean;
  /** For the rule's variables that the anchor binds, and for those of them that `since` binds. */
  readonly keys: Keys;
  readonly sinceKeys: Keys | undefined;
  readonly within: number | undefined;
  /** A `seen` keeps only its latest step. */
  readonly latestOnly: boolean;
  /** A count beyond this changes no verdict while the bound stays as it is. */
  readonly ceiling: number | undefined;
  readonly anchorAwaits: boolean;
  readonly sinceAwaits: boolean;
}

/** What one step adds for one binding. */
export interface Share extends Amount {
  /** The keys of `since` that end it. */
  readonly enders: readonly string[];
}

/** The steps of one binding, from `first` on, with the latest as evidence. */
interface Cell extends Amount, Evidence {
  readonly first: number;
  /** The key of the cell before it that the same key of `since` ends, so that all of them can be freed. */
  readonly older?: string | undefined;
}

export interface Reading extends Amount {
  readonly evidence?: Evidence | undefined;
  /** It rests on an outcome that is not known, which no window ends. */
  readonly running?: boolean;
}

/** How many reminders a step deals with, so that a window that empties at once is spread over many writes. */
const DUES_PER_STEP = 256;
/** How many cells a `since` frees, by whether they are all at hand. The others are only marked as ended. */
const MOST_FREED = { whole: 10_000, partial: 16 };
const NONE: readonly string[] = [];

/** What a monitor remembers for one `seen`, `count` or `sum`. */
export class Memory {
  readonly shape: MemoryShape;
  readonly anchorsInFlight: InFlight;
  readonly sincesInFlight: InFlight;
  readonly #cells: KeyedRows<Cell>;
  readonly #resets: string;
  readonly #window: Window | undefined;
  /** Where the newest cell of each key of `since` is noted, if one ends many and no window frees them. */
  readonly #chains: KeyedRows<string> | undefined;
  readonly #tables: readonly KeyedRows<unknown>[];
  readonly #listed: string;

  constructor(shape: MemoryShape) {
    this.shape = shape;
    const { keys, sinceKeys = keys } = shape;
    this.#cells = new KeyedRows(`${shape.id}c`, keys);
    this.#listed = `~${shape.id}`;
    this.#resets = `${shape.id}r`;
    const isNarrower = sinceKeys.variables.length < keys.variables.length;
    this.#chains =
      isNarrower && shape.within === undefined ? new KeyedRows(`${shape.id}n`, sinceKeys) : undefined;
    this.#window = shape.within === undefined ? undefined : new Window(`${shape.id}q`, shape.within);
    this.anchorsInFlight = new InFlight(`${shape.id}a`, keys);
    this.sincesInFlight = new InFlight(`${shape.id}s`, sinceKeys);
    this.#tables = [this.#cells, this.anchorsInFlight.byKey, this.#chains ?? []].flat();
  }

  /** The keys whose state answers for a binding. */
  keysFor(binding: Binding): readonly string[] {
    const { keys, restricts } = this.shape;
    return restricts ? keys.consults(binding) : known(keys.own(binding));
  }

  /** The keys whose state a match of the anchor adds to. */
  keysOfAnchor(binding: Binding): readonly string[] {
    const { keys, restricts } = this.shape;
    return restricts ? keys.filed(binding) : known(keys.own(binding));
  }

  /** The keys that a match of `since` resets. */
  keysOfSince(binding: Binding): readonly string[] {
    const { sinceKeys, restricts } = this.shape;
    if (!sinceKeys) return NONE;
    if (restricts) return known(sinceKeys.own(binding));
    const filed = sinceKeys.filed(binding);
    // Only a prefix can be known by its text and yet lie anywhere, so nothing else consults the summary.
    return withFamilies(sinceKeys, sinceKeys.nests ? filed : filed.slice(0, 1));
  }

  /** The keys of `since` that end what is known about a binding. */
  endersOf(binding: Binding): readonly string[] {
    const { sinceKeys, restricts } = this.shape;
    if (!sinceKeys) return NONE;
    if (restricts) return known(sinceKeys.own(binding));
    return withFamilies(
      sinceKeys,
      sinceKeys.nests ? sinceKeys.consults(binding) : known(sinceKeys.own(binding)),
    );
  }

  read(state: State, binding: Binding, time: number): Reading {
    if (state.isEmpty) return NOTHING;
    const { restricts, anchorAwaits } = this.shape;
    let reading: Reading = NOTHING;
    for (const [, cell] of this.#cellsFor(state, binding, time)) {
      const evidence = (reading.evidence?.position ?? 0) > cell.position ? reading.evidence : cell;
      const { total, doubts } = plus(reading, cell);
      reading = { total, doubts, evidence };
    }
    const { byKey } = this.anchorsInFlight;
    for (const key of restricts && anchorAwaits ? this.keysFor(binding) : NONE) {
      for (const spelt of byKey.spellings(state, key)) {
        const running = byKey.get(state, spelt);
        if (running) reading = { ...plus(reading, running), evidence: running, running: true };
      }
    }
    // A total that still holds steps from before its window must not excuse.
    if (!restricts && !this.shape.latestOnly && this.isBehind(state, time)) return { total: 0, doubts: 1 };
    return this.mayHaveEnded(state, this.endersOf(binding)) ? { total: 0, doubts: reading.doubts } : reading;
  }

  /** Whether a call that has no outcome yet may have ended an excuse. */
  mayHaveEnded(state: State, enders: readonly string[]): boolean {
    const { restricts, sinceAwaits } = this.shape;
    return (
      !restricts && sinceAwaits && [...enders, UNKNOWN].some((key) => this.sincesInFlight.get(state, key))
    );
  }

  /** What is read for each binding that has a cell among these rows. */
  readEach(state: State, rows: Iterable<string>, time: number): [values: string[] | undefined, Amount][] {
    return [...rows].flatMap((row): [string[] | undefined, Amount][] => {
      const key = row.slice(this.#cells.prefix.length);
      if (!row.startsWith(this.#cells.prefix) || key === UNKNOWN || key.startsWith(SUMMARY)) return [];
      const named = this.shape.keys.named(key);
      const amount = named ? this.read(state, named.binding, time) : this.#live(state, key, NONE, time);
      return amount && (amount.total || amount.doubts) ? [[named?.values, amount]] : [];
    });
  }

  /** When enough has left the window for `isStill` to be false of what remains. */
  lapsesAt(state: State, binding: Binding, time: number, isStill: (rest: Amount) => boolean): number {
    const { within, latestOnly } = this.shape;
    const reading = this.read(state, binding, time);
    if (within === undefined || !reading.evidence) return Infinity;
    if (latestOnly) return reading.running ? Infinity : reading.evidence.time + within + 1;
    const cells = new Map(this.#cellsFor(state, binding, time));
    let rest: Amount = reading;
    for (const due of this.#window?.upcoming(state) ?? []) {
      if (due.position < (cells.get(due.row)?.first ?? Infinity)) continue;
      rest = minus(rest, due as Amount);
      if (!isStill(rest)) return due.time + within + 1;
    }
    return Infinity;
  }

  /** Whether steps have left the window that have not been taken out yet. */
  isBehind(state: State, now: number): boolean {
    return this.#window?.isBehind(state, now) ?? false;
  }

  /** Takes out some of what has left the window. Each row is handled once, whenever its turn comes. */
  expire(state: State, now: number, most = DUES_PER_STEP): void {
    if (this.shape.keys.variables.length) listSpellings(state, this.#listed, this.#tables);
    if (this.isBehind(state, now))
      this.#window?.takeOverdue(state, now, most, (due) => this.#lapse(state, due, now));
  }

  /** Takes the calls that have had no outcome for too long to have ended just before a step, in the way that restricts. */
  endOverdue(state: State, { position, time: now }: Pick<Evidence, "position" | "time">): void {
    const { restricts, anchorAwaits, sinceAwaits, keys } = this.shape;
    if (!(restricts ? anchorAwaits : sinceAwaits)) return;
    const calls = restricts ? this.anchorsInFlight : this.sincesInFlight;
    for (const { time, name, amounts } of calls.takeOverdue(state, now)) {
      for (const [key, amount] of amounts) {
        const binding = keys.named(key)?.binding;
        const share = { ...amount, enders: binding ? this.endersOf(binding) : NONE };
        if (restricts) this.add(state, key, share, { position: position - 1, time, name });
        else this.reset(state, key, { position: position - 0.5, time, name });
      }
    }
  }

  /** Removes the one cell that no reminder stands for, once it has left the window. */
  dropLapsed(state: State, now: number): void {
    if (this.#window && this.shape.latestOnly && !this.#live(state, "", NONE, now))
      this.#cells.set(state, "", undefined);
  }

  #lapse(state: State, due: Due, now: number): void {
    const { prefix } = this.#cells;
    const row = state.get(due.row) as Cell | undefined;
    if (!row || due.position < row.first) return;
    if (now - row.time > (this.shape.within ?? 0)) {
      state.set(due.row, undefined);
      if (due.row.startsWith(prefix)) this.#cells.list(state, due.row.slice(prefix.length));
    } else if (due.total !== undefined) state.set(due.row, { ...row, ...minus(row, due as Amount) });
    // Due again at the latest time, not the row's own, so that the queue stays in order.
    else this.#window?.remind(state, { ...due, time: this.shape.latestOnly ? row.time : now });
  }

  /** Leaves out the steps before this one, for a key of `since` or for all. */
  reset(state: State, sinceKey: string, { position, time }: Evidence): void {
    const { keys } = this.shape;
    // A cell that other bindings read too has to stay, and then the reset must be on record.
    const isFreed = sinceKey !== UNKNOWN && this.#free(state, sinceKey);
    if (isFreed && !keys.nests && !this.#cells.get(state, UNKNOWN)) return;
    const row = this.#resets + (sinceKey === UNKNOWN ? "" : sinceKey);
    const earlier = state.get(row) as Cell | undefined;
    state.set(row, { first: earlier?.first ?? position, position, time });
    if (!earlier) this.#window?.remind(state, { row, position, time });
  }

  add(state: State, key: string, share: Share, step: Evidence): void {
    const { within, latestOnly, keys, sinceKeys, restricts } = this.shape;
    if (this.#cells.isCrowded(state, key)) {
      if (restricts) this.add(state, UNKNOWN, { ...share, enders: NONE }, step);
      return;
    }
    const { position, time, name } = step;
    const row = this.#cells.prefix + key;
    const earlier = this.#live(state, key, share.enders, time);
    const mayOutlastReset = sinceKeys && (key === UNKNOWN || keys.nests);
    if (earlier && latestOnly && within === undefined && !mayOutlastReset) return;
    const sum = earlier && !latestOnly ? plus(earlier, share) : share;
    const total = latestOnly ? atMost(sum.total, 1) : sum.total;
    const first = earlier?.first ?? position;
    const older = this.#link(state, key, share);
    this.#cells.set(state, key, { total, doubts: sum.doubts, first, position, time, name, older });
    if (within === undefined) return;
    if (!latestOnly)
      this.#window?.remind(state, { row, position, time, total: share.total, doubts: share.doubts });
    else if (!earlier && keys.variables.length) this.#window?.remind(state, { row, position, time });
    // So that reminders go at least as fast as they come.
    this.expire(state, time, 2);
  }

  /** Overwrites a memory without variables, for state that was kept elsewhere for a while. */
  restore(state: State, total: number, evidence: Evidence): void {
    this.#cells.set(
      state,
      "",
      total ? { total, doubts: 0, first: evidence.position, ...evidence } : undefined,
    );
  }

  /** Puts a new cell at the head of its chain, and gives the key that follows it there. */
  #link(state: State, key: string, { enders: [ender] }: Share): string | undefined {
    if (!this.#chains) return undefined;
    const cell = this.#cells.get(state, key);
    if (cell || ender === undefined) return cell?.older;
    const older = this.#chains.get(state, ender);
    this.#chains.set(state, ender, key);
    return older;
  }

  /** Removes the cells that a key of `since` ends, and says whether none is left. */
  #free(state: State, sinceKey: string): boolean {
    const { keys, sinceKeys, restricts } = this.shape;
    // Any spelling ends an excuse. Only the same one ends what restricts.
    const endedIn = (rows: KeyedRows<unknown>) => (restricts ? [sinceKey] : rows.spellings(state, sinceKey));
    if (sinceKeys?.variables.length === keys.variables.length) {
      for (const key of endedIn(this.#cells)) this.#cells.set(state, key, undefined);
      return true;
    }
    if (!this.#chains) return false;
    let left = state.isWhole === false ? MOST_FREED.partial : MOST_FREED.whole;
    for (const ended of endedIn(this.#chains)) {
      let key = this.#chains.get(state, ended);
      for (; key !== undefined && left > 0; left--) {
        const older: string | undefined = this.#cells.get(state, key)?.older;
        this.#cells.set(state, key, undefined);
        key = older;
      }
      this.#chains.set(state, ended, key);
    }
    // A `since` without variables ends the summary too, which is in no chain.
    return left > 0 && sinceKey !== "";
  }

  /** The cells that answer for a binding, by row. What restricts is read under every spelling, each with its own `since`. */
  #cellsFor(state: State, binding: Binding, time: number): [row: string, cell: Cell][] {
    const { keys, restricts } = this.shape;
    const enders = this.endersOf(binding);
    const cells: [string, Cell][] = [];
    for (const key of this.keysFor(binding)) {
      for (const spelt of restricts ? this.#cells.spellings(state, key) : [key]) {
        const own =
          spelt === key || !this.shape.sinceKeys ? enders : this.endersOf(keys.speltAs(spelt, binding));
        const cell = this.#live(state, spelt, own, time);
        if (cell) cells.push([this.#cells.prefix + spelt, cell]);
      }
    }
    return cells;
  }

  #live(state: State, key: string, enders: readonly string[], time: number): Cell | undefined {
    const { within, sinceKeys } = this.shape;
    const cell = this.#cells.get(state, key);
    if (!cell || (within !== undefined && time - cell.time > within)) return undefined;
    if (!sinceKeys) return cell;
    const isBefore = (reset: string) =>
      cell.position < ((state.get(this.#resets + reset) as Cell | undefined)?.position ?? 0);
    return isBefore("") || (key !== SUMMARY && enders.some(isBefore)) ? undefined : cell;
  }
}

function withFamilies(keys: Keys, some: readonly string[]): readonly string[] {
  return keys.variables.length ? [...new Set([...some, ...some.map((key) => keys.family(key))])] : some;
}

function known(key: string): readonly string[] {
  return key === UNKNOWN ? NONE : [key];
}

export function atMost(total: Exact, ceiling: number | undefined): Exact {
  return ceiling !== undefined && compareExact(total, ceiling) > 0 ? ceiling : total;
}
