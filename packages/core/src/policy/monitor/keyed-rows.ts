import type { Keys } from "./keys.ts";
import type { State } from "./step.ts";

/** Keeps the cost of a step bounded, however many ways a model finds to write one value. */
const MOST_SPELLINGS = 16;

/**
 * Rows of a rule's state, one for each key. Each spelling of a value has its own row, since an excuse holds for one
 * spelling only. A further row lists those that differ from their family's key, so that `"7"` leads to `"007"`.
 */
export class KeyedRows<Row> {
  readonly prefix: string;
  readonly #keys: Keys;
  readonly #lists: string;

  constructor(prefix: string, keys: Keys) {
    this.prefix = prefix;
    this.#keys = keys;
    this.#lists = `~${prefix}`;
  }

  get(state: State, key: string): Row | undefined {
    return state.get(this.prefix + key) as Row | undefined;
  }

  set(state: State, key: string, row: Row | undefined): void {
    state.set(this.prefix + key, row);
    this.list(state, key);
  }

  /** The key itself, and each other of its family that may have a row. */
  spellings(state: State, key: string): readonly string[] {
    if (!key) return [key];
    const family = this.#keys.family(key);
    const listed = this.#listed(state, family);
    return family === key ? [key, ...listed] : [...new Set([key, family, ...listed])];
  }

  /** Whether the key would be one spelling too many. */
  isCrowded(state: State, key: string): boolean {
    const family = this.#keys.family(key);
    return family !== key && this.#listed(state, family).length >= MOST_SPELLINGS && !this.get(state, key);
  }

  /** Brings the list of a key's family up to date with its row. */
  list(state: State, key: string): void {
    const family = this.#keys.family(key);
    if (family === key) return;
    const listed = this.#listed(state, family);
    const exists = this.get(state, key) !== undefined;
    if (listed.includes(key) === exists) return;
    const changed = exists ? [...listed, key] : listed.filter((each) => each !== key);
    state.set(this.#lists + family, changed.length ? changed : undefined);
  }

  #listed(state: State, family: string): readonly string[] {
    return (state.get(this.#lists + family) as string[] | undefined) ?? [];
  }
}

/** State may have been stored with no lists. This makes them, and leaves `mark` so that it is done once. */
export function listSpellings(state: State, mark: string, tables: readonly KeyedRows<unknown>[]): void {
  if (state.get(mark)) return;
  const rows = [...state.keys()];
  for (const row of rows) {
    const table = tables.find(({ prefix }) => row.startsWith(prefix));
    table?.list(state, row.slice(table.prefix.length));
  }
  if (rows.length) state.set(mark, true);
}
