import type { Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";

/** Gives a stored table as a transaction sees it. */
export interface TableOf<Value> {
  (transaction: Transaction): Table<Value>;
  /** Its name in the store. */
  readonly table: string;
}

/** Declares a table that a principal has once, or once for each thread. */
export function defineTable<Value>(table: string, owner: "principal" | "thread"): TableOf<Value> {
  return Object.assign((transaction: Transaction) => transaction[owner].table<Value>(table), { table });
}
