import type { MaybePromise } from "../json.ts";
import type { Entry, Verdict } from "./entry.ts";

/** Where a principal's journal stands. It outlives pruning and erasure. All zero for an unknown principal. */
export interface Head {
  readonly position: number;
  readonly time: number;
  /** Entries up to this position are gone. */
  readonly pruned: number;
  /** State written up to this position is gone. */
  readonly erased: number;
}

export const EMPTY_HEAD: Head = { position: 0, time: 0, pruned: 0, erased: 0 };

/** A piece of keyed state. `thread` is empty for the principal's own. */
export interface Row {
  readonly thread: string;
  readonly table: string;
  readonly key: string;
  /** JSON data, never changed in place. In a commit, `undefined` removes the row. */
  readonly value: unknown;
}

/** Asks for the rows of one thread that were written after a position. */
export interface Since {
  readonly thread: string;
  readonly after: number;
}

/** A head and rows as they all stood at one moment. */
export interface Snapshot {
  readonly head: Head;
  readonly rows: readonly Row[];
}

export interface Commit {
  /** The head's position that this was decided on. */
  readonly base: number;
  /** One or more, numbered from `base + 1`. The last gives the head its position and time. */
  readonly entries: readonly Entry[];
  /** At most one for each key. They are written at the new head's position. */
  readonly rows: readonly Row[];
}

export interface EntryQuery {
  readonly thread?: string;
  readonly verdict?: Verdict;
  /** Positions, both left out. */
  readonly after?: number;
  readonly before?: number;
  /** Times: `from` is included and `to` is not. */
  readonly from?: number;
  readonly to?: number;
  readonly newestFirst?: boolean;
  readonly limit: number;
}

export interface RowQuery {
  readonly table: string;
  readonly principal?: string;
  readonly key?: string;
}

/**
 * Keeps journals and state, and knows nothing of their meaning.
 * A write that throws a `StoreError` has certainly not happened. After any other error it may have.
 * `within` is how many milliseconds the caller will wait. After that a store should start no write for it.
 */
export interface Store {
  /** Nothing outlives the process. */
  readonly volatile?: boolean;
  read(principal: string, wanted: readonly Since[], within?: number): MaybePromise<Snapshot>;
  /** Writes all of it durably if the head is still at `base`, and otherwise nothing. */
  commit(principal: string, commit: Commit, within?: number): MaybePromise<boolean>;
  /** Reads, and commits what `decide` returns, while no other write of this principal can happen. */
  locked(
    principal: string,
    wanted: readonly Since[],
    decide: (snapshot: Snapshot) => Commit | undefined,
    within?: number,
  ): MaybePromise<void>;
  entries(principal: string, query: EntryQuery): MaybePromise<Entry[]>;
  /** Rows of one table across threads, in any order. */
  rows(query: RowQuery): MaybePromise<(Row & { readonly principal: string })[]>;
  /** Those with any entry since they were last erased, in an order that `after` continues. */
  principals(query: { readonly after?: string; readonly limit: number }): MaybePromise<string[]>;
  /** Removes entries older than a time, moves `pruned` up to the last of them, and counts them. */
  prune(before: number, principal?: string): MaybePromise<number>;
  /** Removes all entries and rows, and moves the head on by one, with `pruned` and `erased`. */
  erase(principal: string): MaybePromise<void>;
  close(): MaybePromise<void>;
}
