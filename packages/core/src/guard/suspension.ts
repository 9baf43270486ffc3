import { draw } from "../grants/draw.ts";
import type { CallEntry } from "../journal/entry.ts";
import type { Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";
import { Assessment } from "./assessment.ts";
import type { Call } from "./call.ts";
import { purseOf } from "./holdings.ts";

/** An admitted call whose tool the framework has paused, and will run again from its top. */
interface Suspension {
  readonly entry: CallEntry;
  readonly shown: string;
  /** What uses or an answer paid for. The rest must still be granted when the call goes on. */
  readonly paid: readonly string[];
}

function suspensionsOf(transaction: Transaction): Table<Suspension> {
  return transaction.thread.table("suspensions");
}

export function suspend(transaction: Transaction, call: Call, entry: CallEntry): void {
  const key = call.pauseKey;
  if (key === undefined) return;
  const { free } = purseOf(transaction, call.computed);
  const paid = draw(call.needs, { free, counted: [] }).missing.map(String);
  suspensionsOf(transaction).set(key, { entry, shown: call.shown, paid });
  transaction.append({ kind: "paused", tool: call.tool, step: entry.position });
}

/** Hands the admission back, once. It is one call in the history and has drawn its uses. */
export function takeOver(transaction: Transaction, call: Call): CallEntry | undefined {
  if (call.options.pause === undefined) return undefined;
  const suspensions = suspensionsOf(transaction);
  const key = suspensions.size ? call.pauseKey : undefined;
  const suspension = key === undefined ? undefined : suspensions.get(key);
  if (key === undefined || !suspension) return undefined;
  suspensions.set(key, undefined);
  const approval = { covers: suspension.paid, rules: [], roles: [] };
  const { missing, draw: drawn } = new Assessment(transaction, call, {
    kind: "call",
    needs: call.needs,
    approval,
  });
  const isFree = [...drawn.drawn.values()].every((uses) => uses === 0);
  if (call.failure || suspension.shown !== call.shown || missing.length || !isFree) return undefined;
  transaction.append({ kind: "resumed", tool: call.tool, step: suspension.entry.position });
  return suspension.entry;
}
