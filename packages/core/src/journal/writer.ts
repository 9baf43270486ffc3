import { StoreError } from "../errors.ts";
import { Deadline, toStoreError } from "./deadline.ts";
import type { Entry } from "./entry.ts";
import type { Replica } from "./replica.ts";
import type { Scope } from "./scope.ts";
import type { Commit, Snapshot, Store } from "./store.ts";
import { Transaction } from "./transaction.ts";

export interface WriterSettings {
  readonly store: Store;
  readonly clock: () => number;
  readonly timeout: number;
  createReplica(principal: string): Replica;
}

export interface Job {
  readonly thread: string;
  readonly work: (transaction: Transaction) => unknown;
  /** False for work that only looks. */
  readonly keep: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** The jobs that share one write, with what each came to when it last ran. */
interface Batch {
  readonly jobs: readonly Job[];
  readonly scopes: Map<string, Scope>;
  readonly deadline: Deadline;
  readonly results: unknown[];
  effects?: readonly (() => void)[];
}

class Thrown {
  readonly error: unknown;

  constructor(error: unknown) {
    this.error = error;
  }
}

const JOBS_PER_WRITE = 512;
const RETRY_DELAYS = [0, 100, 400];

/** The one way into a principal's journal: decide on cached state, commit against the head, else decide again. */
export class Writer {
  /** Jobs that wait for the next write rather than cause one. */
  readonly deferred: Job[] = [];
  readonly #principal: string;
  readonly #settings: WriterSettings;
  readonly #queue: Job[] = [];
  #replica: Replica;
  /** The latest job, while any is under way. */
  #latest: Job | undefined;
  /** Outlives the replica, so that what has once been seen to expire stays expired. */
  #latestTime = 0;

  constructor(principal: string, settings: WriterSettings) {
    this.#principal = principal;
    this.#settings = settings;
    this.#replica = settings.createReplica(principal);
  }

  submit(job: Job): void {
    for (const earlier of this.deferred) this.#queue.push(earlier);
    this.deferred.length = 0;
    this.#queue.push(job);
    const idle = !this.#latest;
    this.#latest = job;
    if (idle) void this.#drain();
  }

  /** Waits for the jobs submitted so far, however they end. */
  caughtUp(): Promise<unknown> | undefined {
    const job = this.#latest;
    if (!job) return undefined;
    const { resolve, reject } = job;
    return new Promise((ended) => {
      job.resolve = (result) => ended(resolve(result));
      job.reject = (error) => ended(reject(error));
    });
  }

  async #drain(): Promise<void> {
    // Lets the calls of one turn join the same write, even where the store is synchronous.
    await undefined;
    while (this.#queue.length) {
      const jobs = this.#queue.splice(0, JOBS_PER_WRITE);
      const deadline = new Deadline(this.#settings.timeout);
      const batch: Batch = { jobs, scopes: this.#replica.scopes(jobs), deadline, results: [] };
      try {
        await this.#write(batch);
      } catch (cause) {
        this.#replica = this.#settings.createReplica(this.#principal);
        const error = toStoreError(cause);
        // Those who queued behind a store that hangs have waited long enough too.
        for (const job of deadline.passed ? jobs.concat(this.#queue.splice(0)) : jobs) job.reject(error);
        continue;
      }
      for (const effect of batch.effects ?? []) effect();
      jobs.forEach((job, at) => {
        const result = batch.results[at];
        if (result instanceof Thrown) job.reject(result.error);
        else job.resolve(result);
      });
    }
    this.#latest = undefined;
  }

  async #write(batch: Batch): Promise<void> {
    const replica = this.#replica;
    const fresh = !replica.isCurrent(batch.scopes);
    if (fresh) await this.#refresh(batch);
    let commit = this.#decide(batch);
    // Work that writes nothing has no commit to prove that what it saw is still so.
    if (!commit && !fresh && (await this.#refresh(batch))) commit = this.#decide(batch);
    if (!commit) return;
    const { deadline } = batch;
    let written: boolean;
    try {
      const answer = deadline.wait(this.#settings.store.commit(this.#principal, commit, deadline.left));
      written = answer instanceof Promise ? await answer : answer;
    } catch (error) {
      written = await this.#confirm(commit, error, deadline);
    }
    if (written === true) return replica.accept(commit, batch.scopes);
    do replica.reject();
    while (!(await this.#writeLocked(batch)));
  }

  /** Taking the lock at the first conflict means that no server starves. */
  async #writeLocked(batch: Batch): Promise<boolean> {
    const { scopes, deadline } = batch;
    const replica = this.#replica;
    let decided = false;
    let commit: Commit | undefined;
    const decide = (snapshot: Snapshot) => {
      if (deadline.passed) throw new StoreError("The store's lock came too late.");
      replica.absorb(snapshot, scopes);
      decided = replica.isCurrent(scopes);
      commit = decided ? this.#decide(batch) : undefined;
      return commit;
    };
    try {
      const { store } = this.#settings;
      await deadline.wait(store.locked(this.#principal, replica.wanted(scopes), decide, deadline.left));
    } catch (error) {
      if (!commit) throw error;
      if (!(await this.#confirm(commit, error, deadline))) return false;
    }
    if (commit) replica.accept(commit, scopes);
    return decided;
  }

  /** Finds out whether a write that was not acknowledged happened. Sending it again cannot count it twice. */
  async #confirm(commit: Commit, error: unknown, deadline: Deadline): Promise<boolean> {
    const { store } = this.#settings;
    const { position, write } = commit.entries.at(-1) as Entry;
    for (const delay of RETRY_DELAYS) {
      if (error instanceof StoreError || deadline.passed) break;
      try {
        if (delay) await deadline.wait(new Promise((resolve) => setTimeout(resolve, delay)));
        if (await deadline.wait(store.commit(this.#principal, commit, deadline.left))) return true;
        const query = { after: commit.base, before: position + 1, limit: commit.entries.length };
        const found = await deadline.wait(store.entries(this.#principal, query));
        if (found[0]?.position === commit.base + 1) return found.at(-1)?.write === write;
      } catch {
        // The first error is the one that explains the failure.
      }
    }
    throw error;
  }

  /** Says whether anyone else has written. */
  async #refresh({ scopes, deadline }: Batch): Promise<boolean> {
    const replica = this.#replica;
    const before = replica.position;
    do {
      const snapshot = await deadline.wait(
        this.#settings.store.read(this.#principal, replica.wanted(scopes), deadline.left),
      );
      replica.absorb(snapshot, scopes);
    } while (!replica.isCurrent(scopes));
    return replica.position !== before;
  }

  #decide(batch: Batch): Commit | undefined {
    const { jobs, scopes, results } = batch;
    const replica = this.#replica;
    const draft = replica.draft(this.#settings.clock(), this.#latestTime);
    this.#latestTime = draft.time;
    batch.effects = draft.effects;
    jobs.forEach(({ thread, work, keep }, at) => {
      try {
        results[at] = new Transaction(draft, replica.own, scopes.get(thread) as Scope).attempt(work, keep);
      } catch (error) {
        results[at] = new Thrown(error);
      }
    });
    return replica.seal(draft);
  }
}
