import type QuickLRU from "quick-lru";
import type { Stamp } from "./entry.ts";
import { applyRemovals, noteRemovals } from "./removals.ts";
import { type Change, Scope, type Table } from "./scope.ts";
import type { Commit, Row, Since, Snapshot } from "./store.ts";
import { type Draft, undo } from "./transaction.ts";

let replicas = 0;

/** What this process knows of one principal. */
export class Replica {
  readonly own: Scope;
  readonly #changes: Change[] = [];
  /** Shared by all principals, so that one bound holds for their threads together. */
  readonly #threads: QuickLRU<string, Scope>;
  readonly #prefix = `${replicas++} `;
  #latest: Scope;
  #position = 0;
  #time = 0;
  /** All that was written after this position was written through this replica. */
  #foreign = 0;

  constructor(principal: string, threads: QuickLRU<string, Scope>) {
    this.#threads = threads;
    this.own = this.#latest = new Scope(principal, "", this.#changes);
  }

  get position(): number {
    return this.#position;
  }

  /** The scopes of these threads and of the principal. Hold on to them for the length of one write only. */
  scopes(work: readonly { readonly thread: string }[]): Map<string, Scope> {
    const scopes = new Map<string, Scope>().set("", this.own);
    for (const { thread } of work) if (!scopes.has(thread)) scopes.set(thread, this.#scope(thread));
    return scopes;
  }

  isCurrent(scopes: Map<string, Scope>): boolean {
    for (const { seen } of scopes.values()) if (seen < this.#foreign) return false;
    return true;
  }

  wanted(scopes: Map<string, Scope>): Since[] {
    return [...scopes.values()].map(({ thread, seen }) => ({ thread, after: Math.max(seen, 0) }));
  }

  /** Catches up. A scope that is too far behind is emptied instead, and is current after one more read. */
  absorb({ head, rows }: Snapshot, scopes: Map<string, Scope>): void {
    if (head.position < this.#position)
      throw new Error("The journal is shorter than it was. Was it restored?");
    if (head.position > this.#position) this.#foreign = this.#position = head.position;
    this.#time = head.time;
    const byThread = Map.groupBy(rows, (row) => row.thread);
    for (const scope of scopes.values()) {
      const news = byThread.get(scope.thread) ?? [];
      if (scope.seen > 0 && (scope.seen < head.erased || !applyRemovals(scope, news))) {
        scope.clear();
        continue;
      }
      for (const { table, key, value } of news) scope.table(table).load(key, value);
      scope.seen = head.position;
    }
  }

  draft(clock: number, notBefore: number): Draft {
    const time = Math.max(clock, notBefore, this.#time);
    return { base: this.#position, entries: [], changes: this.#changes, effects: [], clock, time };
  }

  /** The commit for a draft, if it has anything to record. */
  seal({ base, entries, changes }: Draft): Commit | undefined {
    const last: Stamp | undefined = entries.at(-1);
    if (!last) return void this.reject();
    last.write = Math.random();
    return { base, entries, rows: changes.length ? this.#changedRows(last.position) : [] };
  }

  accept({ entries }: Commit, scopes: Map<string, Scope>): void {
    const { position, time } = entries.at(-1) as Stamp;
    this.#position = position;
    this.#time = time;
    this.#changes.length = 0;
    for (const scope of scopes.values()) scope.seen = position;
  }

  reject(): void {
    undo(this.#changes);
  }

  #scope(thread: string): Scope {
    if (this.#latest.thread === thread) return this.#latest;
    const key = this.#prefix + thread;
    this.#latest = this.#threads.get(key) ?? new Scope(this.own.owner, thread, this.#changes);
    this.#threads.set(key, this.#latest);
    return this.#latest;
  }

  #changedRows(position: number): Row[] {
    const changes = this.#changes;
    const changed = netChanges(changes);
    const removed = changed.filter(({ table, key }) => table.get(key) === undefined);
    if (removed.length) {
      const before = changes.length;
      for (const [scope, ofScope] of Map.groupBy(removed, ({ table }) => table.scope))
        noteRemovals(
          scope,
          ofScope.map(({ table, key }) => [position, table.name, key]),
        );
      for (const change of netChanges(changes.slice(before))) changed.push(change);
    }
    return changed.map(({ table, key }) => ({
      thread: table.scope.thread,
      table: table.name,
      key,
      value: table.get(key),
    }));
  }
}

/** The first change of each row that has not been put back. */
function netChanges(changes: readonly Change[]): Change[] {
  const met = new Map<Table<unknown>, Set<string>>();
  return changes.filter(({ table, key, previous }) => {
    const keys = met.get(table) ?? new Set();
    if (keys.has(key)) return false;
    met.set(table, keys.add(key));
    return table.get(key) !== previous;
  });
}
