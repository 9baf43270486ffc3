import { setTimeout as sleep } from "node:timers/promises";
import { StoreError } from "../errors.ts";
import type { MaybePromise } from "../json.ts";
import { isBusy } from "./sqlite-file.ts";

const TURN_MS = 50;
const CONTESTED_TURN_MS = 4;
const CONTESTED_FOR_MS = 1_000;
const PAUSE_MS = 2;

/**
 * SQLite has no queue for its lock: a process that writes without a break would keep it for ever.
 * So each process pauses after a turn, for longer than the others take to look again.
 */
export class Turns {
  #line: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #turnBegan = 0;
  #lastEnded = -Infinity;
  #contestedUntil = 0;

  /** Runs `work` at once if it can, and otherwise when the lock is free, in the order of asking. */
  take<T>(work: () => T, within: number): MaybePromise<T> {
    const end = performance.now() + within;
    const done = this.#waiting ? undefined : this.#attempt(work);
    if (done) return done.result;
    this.#waiting++;
    const result = this.#line.then(() => this.#wait(work, end)).finally(() => this.#waiting--);
    this.#line = result.catch(() => {});
    return result;
  }

  async #wait<T>(work: () => T, end: number): Promise<T> {
    while (performance.now() < end) {
      const done = this.#attempt(work);
      if (done) return done.result;
      await sleep(1);
    }
    throw new StoreError("The SQLite file is locked by another connection.");
  }

  #attempt<T>(work: () => T): { result: T } | undefined {
    const now = performance.now();
    if (now - this.#lastEnded >= PAUSE_MS) this.#turnBegan = now;
    if (now - this.#turnBegan > (now < this.#contestedUntil ? CONTESTED_TURN_MS : TURN_MS)) return undefined;
    try {
      const result = work();
      this.#lastEnded = performance.now();
      return { result };
    } catch (error) {
      if (!isBusy(error)) throw error;
      this.#contestedUntil = now + CONTESTED_FOR_MS;
      return undefined;
    }
  }
}
