import { StoreError } from "../errors.ts";
import { endExpired } from "../requests/ends.ts";
import { type Ending, endingsOf, requestsOf } from "../state/requests.ts";
import { unlessAborted } from "./abort.ts";
import type { Engine } from "./engine.ts";

/** Polling needs nothing of a store, so it works between SQLite's processes and behind a PostgreSQL pooler alike. */
const POLL_MS = 300;

/** Those who wait for requests to end. */
export class Waiters {
  readonly #engine: Engine;
  /** Wakes each waiter, and gives the id that it waits for. */
  readonly #asleep = new Map<() => void, string>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  async waitFor(principal: string, id: string, signal: AbortSignal | undefined): Promise<Ending> {
    for (;;) {
      // It sleeps from before it looks, so that an ending in between wakes it.
      const { promise: woken, resolve: wake } = Promise.withResolvers<void>();
      this.#asleep.set(wake, id);
      // All wake together, so that the waiters of one principal share one read.
      this.#timer ??= setTimeout(() => this.wake(), POLL_MS);
      try {
        const ending = await unlessAborted(this.#look(principal, id), signal);
        if (ending) return ending;
        await unlessAborted(woken, signal);
      } finally {
        this.#asleep.delete(wake);
      }
    }
  }

  /** Wakes those who wait for one request, or everybody. */
  wake(id?: string): void {
    if (id === undefined) this.#timer = void clearTimeout(this.#timer);
    for (const [wake, awaited] of this.#asleep) if ((id ?? awaited) === awaited) wake();
  }

  /** An outage does not end the wait. A request of which nothing is left has expired long ago. */
  async #look(principal: string, id: string): Promise<Ending | undefined> {
    const engine = this.#engine;
    try {
      return await engine.journal.write(principal, "", (transaction) => {
        endExpired(engine, transaction);
        const row = requestsOf(transaction).get(id);
        if (row?.pending) return undefined;
        const { time: _, isPartial: __, ...ending } = endingsOf(transaction).get(id) ?? {};
        return structuredClone({ state: row ? "answered" : "expired", ...ending });
      });
    } catch (error) {
      if (error instanceof StoreError && !engine.journal.isClosed) return undefined;
      throw error;
    }
  }
}
