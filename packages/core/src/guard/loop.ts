import { StoreError } from "../errors.ts";
import { type Transaction, Want } from "../journal/transaction.ts";
import type { Caller } from "../signatures/call.ts";
import type { Engine } from "./engine.ts";

/** Only other servers that outrun this one again and again could use these up. */
const MOST_ROUNDS = 100;

/** Synchronous work on a thread's state. It gives its result, or says what it has to wait for first. */
export type Work<T> = (transaction: Transaction) => T | Want;

/**
 * The one loop: load the state, do the work, commit. If the work wants something that no transaction can wait for,
 * such as a replay of the journal or a person's answer, get that and go round again.
 */
export async function transact<T>(
  { journal, history }: Engine,
  { principal, thread }: Pick<Caller, "principal" | "thread">,
  how: "write" | "read",
  work: Work<T>,
): Promise<T> {
  let want: Want | undefined;
  const attended = (transaction: Transaction) => history.attend(transaction, work, how === "write", want);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const release = want && (await want.meet());
    try {
      const result = await journal[how](principal, thread, attended);
      if (!(result instanceof Want)) return result;
      want = result;
    } finally {
      release?.();
    }
  }
  throw new StoreError("The call could not be decided, because its history kept changing.");
}
