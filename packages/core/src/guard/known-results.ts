import type { Caller } from "./options.ts";

const MOST = 100_000;
const LONGEST_ID = 100;

/** The results that this process knows its threads to have counted, so that a transcript costs no read of the store. */
export class KnownResults {
  /** The tool of each call id, by thread. */
  readonly #threads = new Map<string, Map<string, string>>();
  #size = 0;

  of(caller: Caller): ReadonlyMap<string, string> | undefined {
    return this.#threads.get(keyOf(caller));
  }

  add(caller: Caller, callId: string, tool: string): void {
    if (String(callId).length > LONGEST_ID) return;
    if (++this.#size > MOST) this.clear();
    const key = keyOf(caller);
    this.#threads.set(key, (this.#threads.get(key) ?? new Map()).set(callId, tool));
  }

  clear(): void {
    this.#threads.clear();
    this.#size = 0;
  }
}

function keyOf({ principal, thread }: Caller): string {
  return `${principal}\0${thread}`;
}
