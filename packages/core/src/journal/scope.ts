import { RowMap } from "./row-map.ts";

/** A change to cached state that is not in the store yet. */
export interface Change {
  readonly table: Table<unknown>;
  readonly key: string;
  readonly previous: unknown;
}

/** Another way into a table's rows, which follows their changes. */
interface Index<Value> {
  put(key: string, value: Value | undefined, previous: Value | undefined): void;
}

/** Cached rows. Values are JSON data, and are replaced rather than changed. */
export class Table<Value> {
  readonly scope: Scope;
  readonly name: string;
  readonly #rows = new RowMap<Value>();
  #index: Index<Value> | undefined;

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

  entries(): Iterable<[string, Value]> {
    return this.#rows.entries();
  }

  /** The table's one index, which is built when it is first asked for. */
  index<Kind extends Index<Value>>(create: () => Kind): Kind {
    if (!this.#index) {
      this.#index = create();
      for (const [key, value] of this.entries()) this.#index.put(key, value, undefined);
    }
    return this.#index as Kind;
  }

  /** Changes a row as part of the transaction at hand. `undefined` removes it. */
  set(key: string, value: Value | undefined): void {
    const previous = this.#rows.get(key);
    if (previous === value) return;
    this.scope.changes.push({ table: this, key, previous });
    this.load(key, value);
  }

  clear(): void {
    for (const key of [...this.keys()]) this.set(key, undefined);
  }

  /** Changes the cache alone. */
  load(key: string, value: Value | undefined): void {
    this.#index?.put(key, value, this.#rows.get(key));
    if (value === undefined) this.#rows.delete(key);
    else this.#rows.set(key, value);
  }
}

/** The cached state of a principal, or of one of its threads. */
export class Scope {
  /** Whose it is. */
  readonly owner: string;
  /** Empty for the principal's own. */
  readonly thread: string;
  /** Shared by all scopes of the principal. */
  readonly changes: Change[];
  /** The position up to which this is known to be complete. Negative until it is first read. */
  seen = -1;
  readonly #tables = new Map<string, Table<unknown>>();

  constructor(owner: string, thread: string, changes: Change[]) {
    this.thread = thread;
    this.owner = owner;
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

  clear(): void {
    this.#tables.clear();
    this.seen = -1;
  }
}
