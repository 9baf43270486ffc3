import { StoreError } from "../errors.ts";
import { type Transaction, Want } from "../journal/transaction.ts";
import { GRANTS } from "../state/grants.ts";
import type { Membership } from "../state/groups.ts";
import type { Engine } from "./engine.ts";

/** Only other servers that outrun this one again and again could use these up. */
const MOST_ROUNDS = 100;

/** Where work takes place: a thread, with the groups that its principal is in there. */
export interface Place {
  readonly principal: string;
  readonly thread: string;
  readonly context?: object;
  readonly groups: Membership | undefined;
}

/** Runs synchronous work on a thread's state, with the rules up to date. The work gives its result, or a `Want`. */
export function transact<T>(
  engine: Engine,
  place: Place,
  how: "write" | "read",
  work: (transaction: Transaction) => T | Want,
): Promise<T> {
  const { journal, history } = engine;
  const shared = place.groups && engine.ownersOf(place.groups);
  return repeat((met) => {
    const attended = (transaction: Transaction) => {
      transaction.context = place.context;
      const result = history.attend(transaction, work, how === "write", met);
      keepTime(transaction);
      return result;
    };
    return journal[how](place.principal, place.thread, attended, shared);
  });
}

/**
 * Changes are stored only with an entry, which a call that waits or that only reads a group does not make. Two must be stored
 * all the same: a lead over the clock, or the journal's time would stand still, and the expiry of a group's grant.
 */
function keepTime(transaction: Transaction): void {
  let isDue = transaction.lead > 0 && transaction.principal.changes.length > 0;
  for (const group of transaction.shared?.values() ?? []) {
    const isChanged = group.principal.changes.some(({ table }) => group.lead || table.name === GRANTS);
    if (!isChanged || group.hasEntries) continue;
    group.append({ kind: "collected" });
    group.bind();
    isDue = true;
  }
  if (isDue && !transaction.hasEntries) transaction.append({ kind: "collected" });
}

/**
 * The one loop: load the state, do the work, commit. If the work wants something that no transaction can wait for,
 * such as a replay of the journal or a person's answer, get that and go round again.
 */
export async function repeat<T>(run: (met: Want | undefined) => Promise<T | Want>): Promise<T> {
  let want: Want | undefined;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const release = want && (await want.meet());
    try {
      const result = await run(want);
      if (!(result instanceof Want)) return result;
      want = result;
    } finally {
      release?.();
    }
  }
  throw new StoreError("The call could not be decided, because its history kept changing.");
}
