import type { Duration } from "../grants/duration.ts";
import { hasExpired, type Moment } from "../grants/grant.ts";
import type { CallRecord, Objection } from "../journal/entry.ts";
import type { Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";
import type { Permissions } from "../resources/permission.ts";

/** A refused call that waits for a person. */
export interface PendingRequest {
  readonly id: string;
  readonly principal: string;
  readonly thread: string;
  /** The sub-agent that made the call. */
  readonly delegate?: string;
  readonly tool: string;
  /** As JSON data. The model wrote them. */
  readonly args: unknown;
  /** What the signature's `show` says. */
  readonly summary?: string;
  readonly needs: readonly string[];
  /** What "once" lets this call have. */
  readonly missing: readonly string[];
  /** Exactly what "thread" and "always" store. It is `missing`, or in `infer` mode a proposal that covers it. */
  readonly offer: readonly string[];
  /** The `ask` rules that fired. */
  readonly rules: readonly string[];
  /** The roles that whoever approves must have. */
  readonly roles: readonly string[];
  /** An operator may answer either kind. */
  readonly audience: "chat" | "operator";
  readonly createdAt: number;
  readonly expiresAt: number;
}

/** Grants something other than what was asked for. The call then runs only if that covers it. */
export interface EditedAnswer {
  readonly grant: Permissions;
  readonly uses?: number;
  readonly expiresIn?: Duration;
  /** For the request's thread only. */
  readonly thread?: boolean;
}

export type Answer = "once" | "thread" | "always" | "deny" | EditedAnswer;

export interface Approver {
  readonly id: string;
  readonly roles?: readonly string[];
}

/** A request from when it is made until its call has run. */
export interface RequestRow {
  readonly id: string;
  readonly thread: string;
  readonly tool: string;
  /** Of the thread, the sub-agent, the tool and the arguments. */
  readonly digest: string;
  /** Of the needs and of what rules read. */
  readonly shown: string;
  /** Of the call and the framework's pause, for a request to the person in the chat. */
  readonly pause?: string;
  /** Of the framework's pause alone. */
  readonly pauseId?: string;
  readonly since: number;
  readonly expiresAt: number;
  /** Until it is answered. `refusal` is what the journal gets if the answer is no. */
  readonly pending?: {
    readonly request: PendingRequest;
    readonly refusal: CallRecord & Objection;
    readonly question: string;
  };
  /** Once it is approved. */
  readonly approved?: Approval;
}

/** What a yes lets one call have. */
export interface Approval {
  readonly covers: readonly string[];
  readonly rules: readonly string[];
  readonly roles: readonly string[];
}

export const REQUESTS = "requests";

export function isOpen(row: RequestRow, moment: Moment): boolean {
  return !hasExpired(row.since, row.expiresAt, moment);
}

/** The principal's requests. Expired ones are removed on the way, and their arguments with them. */
export function requestsOf(transaction: Transaction): Table<RequestRow> {
  const table = transaction.principal.table<RequestRow>(REQUESTS);
  if (table.size)
    for (const row of table.values()) if (!isOpen(row, transaction)) table.set(row.id, undefined);
  return table;
}

/** The questions that were answered with no in the transaction's thread. */
export function declinedOf(transaction: Transaction): Table<true> {
  return transaction.thread.table("declined");
}

/** The pauses that a request was made for in this thread. One whose request is gone must not run again. */
export function pausesOf(transaction: Transaction): Table<true> {
  return transaction.thread.table("pauses");
}
