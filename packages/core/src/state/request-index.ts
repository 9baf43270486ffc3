import type { Transaction } from "../journal/transaction.ts";
import { type RequestRow, requestsOf } from "./requests.ts";

/** A principal's requests by thread, so that a call pays nothing for those of other threads. */
class RequestIndex {
  readonly threads = new Map<string, Map<string, RequestRow>>();
  /** No request expires before this. */
  earliestExpiry = Infinity;

  put(id: string, row: RequestRow | undefined, previous?: RequestRow): void {
    if (row) {
      this.threads.set(row.thread, (this.threads.get(row.thread) ?? new Map()).set(id, row));
      this.earliestExpiry = Math.min(this.earliestExpiry, row.expiresAt);
    } else if (previous) {
      const rows = this.threads.get(previous.thread);
      if (rows?.delete(id) && !rows.size) this.threads.delete(previous.thread);
    }
  }
}

const NONE: readonly RequestRow[] = [];

/** Absent while the principal has no request. */
export function requestIndexOf(transaction: Transaction): RequestIndex | undefined {
  const table = requestsOf(transaction);
  return table.size ? table.index(() => new RequestIndex()) : undefined;
}

/** The requests and approvals of the transaction's thread. */
export function requestsInThread(transaction: Transaction): readonly RequestRow[] {
  const rows = requestIndexOf(transaction)?.threads.get(transaction.thread.thread);
  return rows ? [...rows.values()] : NONE;
}
