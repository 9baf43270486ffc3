/** Up to this size a `Map` rebuilds itself often enough. */
const SMALL = 64;

/**
 * A map whose keys may come and go at a constant cost. V8 leaves a deleted entry in its bucket until the table
 * fills, so in a large `Map` a key that is set and deleted at every call costs in proportion to all the others.
 */
export class RowMap<Value> {
  readonly #rows = new Map<string, Value | undefined>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  get(key: string): Value | undefined {
    return this.#rows.get(key);
  }

  set(key: string, value: Value): void {
    if (this.#rows.get(key) === undefined) this.#size++;
    this.#rows.set(key, value);
  }

  delete(key: string): void {
    const rows = this.#rows;
    if (rows.get(key) === undefined) return;
    this.#size--;
    if (rows.size <= SMALL) rows.delete(key);
    else rows.set(key, undefined);
    if (rows.size > 2 * this.#size)
      for (const [each, value] of rows) if (value === undefined) rows.delete(each);
  }

  *keys(): Generator<string> {
    for (const [key, value] of this.#rows) if (value !== undefined) yield key;
  }

  *entries(): Generator<[string, Value]> {
    for (const [key, value] of this.#rows) if (value !== undefined) yield [key, value];
  }

  *values(): Generator<Value> {
    for (const value of this.#rows.values()) if (value !== undefined) yield value;
  }
}
