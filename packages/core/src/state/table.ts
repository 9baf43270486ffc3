import type { Table } from "../journal/scope.ts";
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
  return Object.assign((transaction: Transaction) => transaction[owner].table<Value>(table, isSparse), {
    table,
  });
}
