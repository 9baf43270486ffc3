import type { Scope, Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";

/** Gives a stored table as a transaction sees it. */
export interface TableOf<Value> {
  (transaction: Transaction): Table<Value>;
  /** Its name in the store. */
  readonly table: string;
}

/** Declares a table that a principal has once, or once for each thread. A sparse one is read key by key once it is large. */
export function defineTable<Value>(
  table: string,
  owner: "principal" | "thread",
  isSparse = false,
): TableOf<Value> {
  const tableIn = inScope<Value>(table, isSparse);
  const ofPrincipal = ({ principal }: Transaction) => tableIn(principal);
  const ofThread = ({ thread }: Transaction) => tableIn(thread);
  return Object.assign(owner === "thread" ? ofThread : ofPrincipal, { table });
}

let slots = 0;

/** Declares a table that any scope may have. */
export function inScope<Value>(table: string, isSparse = false): (scope: Scope) => Table<Value> {
  const slot = slots++;
  return (scope) => {
    scope.slots[slot] ??= scope.table(table, isSparse);
    return scope.slots[slot] as Table<Value>;
  };
}
