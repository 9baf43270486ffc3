import type { Grant } from "../grants/grant.ts";
import { GrantBook } from "../grants/grant-book.ts";
import type { Catalog } from "../resources/parse.ts";
import { RowMap } from "./row-map.ts";

/** A change to cached state that is not in the store yet. */
export interface Change {
  readonly table: Table<unknown>;
  readonly key: string;
  readonly previous: unknown;
}

/** Cached rows. Values are JSON data, and are replaced rather than changed. */
export class Table<Value> {
  readonly scope: Scope;
  readonly name: string;
  readonly #rows = new RowMap<Value>();

  constructor(scope: Scope, name: string) {
    this.scope = scope;
    this.name = name;
  }

  get size(): number {
    return this.#rows.size;
  }

  get(key: string): Value | undefined {
    return this.#rows.get(key);
  }

  keys(): Iterable<string> {
    return this.#rows.keys();
  }

  values(): Iterable<Value> {
    return this.#rows.values();
  }

  /** Changes a row as part of the transaction at hand. `undefined` removes it. */
  set(key: string, value: Value | undefined): void {
    const previous = this.#rows.get(key);
    if (previous === value) return;
    this.scope.changes.push({ table: this, key, previous });
    this.load(key, value);
  }

  /** Changes the cache alone. */
  load(key: string, value: Value | undefined): void {
    if (value === undefined) this.#rows.delete(key);
    else this.#rows.set(key, value);
    if (this.name === GRANTS) this.scope.index(key, value as Grant | undefined);
  }
}

export const GRANTS = "grants";

/** The cached state of a principal, or of one of its threads. */
export class Scope {
  /** Empty for the principal's own. */
  readonly thread: string;
  /** Shared by all scopes of the principal. */
  readonly changes: Change[];
  /** The position up to which this is known to be complete. Negative until it is first read. */
  seen = -1;
  /** Absent while there has never been a grant here. */
  grants: GrantBook | undefined;
  readonly #catalog: Catalog;
  readonly #tables = new Map<string, Table<unknown>>();

  constructor(thread: string, catalog: Catalog, changes: Change[]) {
    this.thread = thread;
    this.#catalog = catalog;
    this.changes = changes;
  }

  /** How many rows it has. */
  get size(): number {
    return [...this.#tables.values()].reduce((sum, table) => sum + table.size, 0);
  }

  table<Value>(name: string): Table<Value> {
    let table = this.#tables.get(name);
    if (!table) {
      table = new Table(this, name);
      this.#tables.set(name, table);
    }
    return table as Table<Value>;
  }

  index(id: string, grant: Grant | undefined): void {
    this.grants ??= new GrantBook(this.#catalog);
    this.grants.put(id, grant);
  }

  clear(): void {
    this.#tables.clear();
    this.grants = undefined;
    this.seen = -1;
  }
}
