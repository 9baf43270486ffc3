import { SpecError } from "@ac4a/core";

/** A decision that takes longer than this is waiting for a person. */
const SLOW = 500;

const UNANSWERED =
  "Nobody has answered in time, so what the page tried was stopped and will not happen later. Tell the user, and make the same call again once it is approved.";

/** The decisions that are under way. One that the agent has stopped waiting for never takes effect. */
export class Decisions {
  /** How long one may take, in milliseconds. */
  readonly patience: number;
  readonly #started = new Map<AbortController, number>();
  #busy = 0;

  constructor(patience: number) {
    this.patience = patience;
  }

  get isBusy(): boolean {
    return this.#busy > 0;
  }

  get isWaiting(): boolean {
    const [oldest = Infinity] = this.#started.values();
    return Date.now() - oldest > SLOW;
  }

  /** Notes work that an action must wait for. */
  track<T>(work: Promise<T>): Promise<T> {
    this.#busy++;
    return work.finally(() => this.#busy--);
  }

  /** A yes that comes too late stays on record, for the same call when it is made again. */
  async wait<T>(decide: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), this.patience).unref();
    this.#started.set(controller, Date.now());
    try {
      return await decide(controller.signal);
    } catch (error) {
      throw controller.signal.aborted ? new SpecError(UNANSWERED) : error;
    } finally {
      clearTimeout(timer);
      this.#started.delete(controller);
    }
  }

  abandon(): void {
    for (const controller of this.#started.keys()) controller.abort();
  }
}
