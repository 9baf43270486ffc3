import type { Replica, Scopes } from "./replica.ts";
import type { Scope } from "./scope.ts";
import type { Commit, OtherPart } from "./store.ts";
import { type Draft, Transaction } from "./transaction.ts";

export interface Job {
  readonly thread: string;
  /** The owners of the other journals that the work may read and write, each under a name of the caller's. */
  readonly shared: ReadonlyMap<string, string> | undefined;
  readonly work: (transaction: Transaction) => unknown;
  /** False for work that only looks. */
  readonly keep: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** One of the journals that a batch works on. */
export interface Party {
  readonly replica: Replica;
  readonly scopes: Scopes;
}

class Thrown {
  readonly error: unknown;

  constructor(error: unknown) {
    this.error = error;
  }
}

/**
 * The jobs that share one write. Their changes to the owner's cache stay there until the write is over. A shared journal's
 * cache serves other writes meanwhile, so it holds only what is committed.
 */
export class Batch {
  readonly jobs: readonly Job[];
  readonly own: Party;
  /** The owner's journal, and then the shared ones. */
  readonly parties: readonly Party[];
  readonly #results: unknown[] = [];
  #effects: Draft["effects"] = [];

  constructor(jobs: readonly Job[], replica: Replica, sharedReplica: (owner: string) => Replica) {
    this.jobs = jobs;
    this.own = { replica, scopes: replica.scopes(jobs) };
    const owners =
      jobs.some(({ shared }) => shared) &&
      new Set(jobs.flatMap(({ shared }) => [...(shared?.values() ?? [])]));
    const others = owners ? [...owners].map(sharedReplica) : [];
    this.parties = [this.own, ...others.map((each) => ({ replica: each, scopes: each.scopes([]) }))];
  }

  get isReady(): boolean {
    return this.parties.every(isReady);
  }

  /** Runs all the work. What it gives counts only if the batch is still ready, since the work may have missed rows. */
  run(clock: number): Commit | undefined {
    const { replica, scopes } = this.own;
    this.#effects = [];
    const draft = replica.draft(clock, this.#effects);
    const others = this.parties.length > 1 ? this.#draftOthers(clock) : undefined;
    this.jobs.forEach(({ thread, shared, work, keep }, at) => {
      const views =
        shared &&
        new Map([...shared].map(([name, owner]) => [name, others?.get(owner)?.view as Transaction]));
      try {
        this.#results[at] = new Transaction(draft, replica.own, scopes.get(thread) as Scope, views).attempt(
          work,
          keep,
        );
      } catch (error) {
        this.#results[at] = new Thrown(error);
      }
    });
    const own = replica.seal(draft);
    const parts = others && [...others].map(([owner, other]) => sealOther(owner, other.replica, other.draft));
    if (own && this.isReady) return parts ? { ...own, others: parts } : own;
    replica.reject();
    return undefined;
  }

  accept(commit: Commit): void {
    this.own.replica.accept(commit, this.own.scopes);
    for (const part of commit.others ?? []) {
      const party = this.parties.find(({ replica }) => replica.own.owner === part.owner);
      if (part.entries.length) party?.replica.redo(part, party.scopes);
    }
  }

  /** Gives each job what its work came to when it last ran. */
  finish(): void {
    for (const effect of this.#effects) effect();
    this.jobs.forEach((job, at) => {
      const result = this.#results[at];
      if (result instanceof Thrown) job.reject(result.error);
      else job.resolve(result);
    });
  }

  #draftOthers(clock: number) {
    return new Map(
      this.parties.slice(1).map(({ replica }) => {
        const draft = replica.draft(clock, this.#effects);
        return [
          replica.own.owner,
          { replica, draft, view: new Transaction(draft, replica.own, replica.own) },
        ];
      }),
    );
  }
}

export function isReady({ replica, scopes }: Party): boolean {
  return replica.isReady(scopes);
}

function sealOther(owner: string, replica: Replica, draft: Draft): OtherPart {
  const part = replica.seal(draft) ?? { base: draft.base, entries: [], rows: [], loose: !draft.isExact };
  replica.reject();
  return { ...part, owner };
}
