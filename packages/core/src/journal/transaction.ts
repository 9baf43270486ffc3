import type { Moment } from "../grants/grant.ts";
import type { Entry, EntryBody, Stamp } from "./entry.ts";
import type { Change, Scope } from "./scope.ts";

/** What has been decided for one write. */
export interface Draft extends Moment {
  readonly base: number;
  readonly entries: Entry[];
  readonly changes: Change[];
  /** What is to happen once the write is durable. */
  readonly effects: (() => void)[];
}

/** What work gives in place of a result when it has to wait for something. It runs again once that is there. */
export class Want {
  /** May give a function that lets go of what it took, which is called after the work's next run. */
  readonly meet: () => Promise<(() => void) | undefined>;
  /** What becomes of all that the work has done so far. */
  readonly meanwhile: "undo" | "commit";

  constructor(meet: Want["meet"], meanwhile: Want["meanwhile"] = "undo") {
    this.meet = meet;
    this.meanwhile = meanwhile;
  }
}

/**
 * One piece of work's view of a principal. The work is synchronous and has no effects of its own,
 * because after a conflict it is undone and runs again.
 */
export class Transaction implements Moment {
  readonly principal: Scope;
  /** The principal's scope again, for work that is about no thread. */
  readonly thread: Scope;
  readonly clock: number;
  readonly time: number;
  readonly #draft: Draft;

  constructor(draft: Draft, principal: Scope, thread: Scope) {
    this.#draft = draft;
    this.principal = principal;
    this.thread = thread;
    this.clock = draft.clock;
    this.time = draft.time;
  }

  /** The position of the latest entry. */
  get position(): number {
    return this.#draft.base + this.#draft.entries.length;
  }

  append(body: EntryBody, thread = this.thread.thread): Entry {
    const entry = body as EntryBody & Stamp;
    entry.position = this.position + 1;
    entry.time = this.time;
    entry.thread = thread;
    this.#draft.entries.push(entry);
    return entry;
  }

  entriesAfter(position: number): Entry[] {
    return this.#draft.entries.slice(position - this.#draft.base);
  }

  /** `effect` runs once the write is durable, and before the work's caller goes on. It must not throw. */
  afterwards(effect: () => void): void {
    this.#draft.effects.push(effect);
  }

  /** Runs `work`, and undoes what it did if it throws, has to wait, or `keep` is false. */
  attempt<T>(work: (transaction: Transaction) => T, keep: boolean): T {
    const { entries, changes, effects } = this.#draft;
    const effectsBefore = effects.length;
    const entriesBefore = entries.length;
    const changesBefore = changes.length;
    let kept = false;
    try {
      const result = work(this);
      kept = keep && !(result instanceof Want && result.meanwhile === "undo");
      return result;
    } finally {
      if (!kept) {
        entries.length = entriesBefore;
        effects.length = effectsBefore;
        undo(changes, changesBefore);
      }
    }
  }
}

export function undo(changes: Change[], downTo = 0): void {
  while (changes.length > downTo) {
    const { table, key, previous } = changes.pop() as Change;
    table.load(key, previous);
  }
}
