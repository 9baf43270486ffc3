import type { Thread } from "../guard/thread.ts";

const MOST = 10_000;

/** What this process remembers of its threads' requests. The entries that were set longest ago are dropped. */
export class Recent<Value> {
  readonly #byGuard = new WeakMap<object, Map<string, Value>>();

  get(thread: Thread, name: string): Value | undefined {
    return this.#byGuard.get(thread.catalog)?.get(keyOf(thread, name));
  }

  set(thread: Thread, name: string, value: Value | undefined): void {
    const entries = this.#byGuard.get(thread.catalog) ?? new Map<string, Value>();
    const key = keyOf(thread, name);
    this.#byGuard.set(thread.catalog, entries);
    entries.delete(key);
    if (value !== undefined) entries.set(key, value);
    if (entries.size > MOST) entries.delete(entries.keys().next().value as string);
  }
}

function keyOf({ principal, id }: Thread, name: string): string {
  return JSON.stringify([principal, id, name]);
}
