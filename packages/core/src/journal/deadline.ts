import { StoreError } from "../errors.ts";
import type { MaybePromise } from "../json.ts";

/** Bounds the time that one piece of work may spend waiting for the store. */
export class Deadline {
  readonly #allowed: number;
  #end: number | undefined;
  /** Once this is set the caller has been told of a failure, so nothing more may be written for it. */
  passed = false;

  constructor(milliseconds: number) {
    this.#allowed = milliseconds;
  }

  /** A store that answers at once costs no timer. */
  wait<T>(answer: MaybePromise<T>): MaybePromise<T> {
    if (!(answer instanceof Promise)) return answer;
    const now = performance.now();
    this.#end ??= now + this.#allowed;
    const left = Math.max(0, this.#end - now);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.passed = true;
        reject(new StoreError(`The store did not answer within ${this.#allowed} ms.`));
      }, left);
      answer.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}

export function toStoreError(cause: unknown): StoreError {
  if (cause instanceof StoreError) return cause;
  const { message, code } = Object(cause);
  return new StoreError(`The store failed: ${message || code || cause}`, { cause });
}
