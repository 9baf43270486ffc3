import type { Duration } from "../grants/duration.ts";
import type { CallRecord, Objection } from "../journal/entry.ts";
import type { Permissions } from "../resources/permission.ts";
import type { Membership } from "./groups.ts";
import { defineTable } from "./table.ts";

/** A refused call that waits for a person. */
export interface PendingRequest {
  readonly id: string;
  readonly principal: string;
  readonly thread: string;
  /** The principal's groups in that thread, by kind. */
  readonly groups?: Membership;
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
  /** That must be someone other than the principal. */
  readonly byAnother?: boolean;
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

/** What a person says to a request. `{ deny }` is a no with a reason for the model. */
export type Answer = "once" | "thread" | "always" | "deny" | { readonly deny: string } | EditedAnswer;

export interface Approver {
  readonly id: string;
  readonly roles?: readonly string[];
}

/** How a request ended. */
export interface Ending {
  readonly state: "answered" | "covered" | "withdrawn" | "expired";
  readonly answer?: Answer;
  /** The id of the operator who ended it, if one was given. */
  readonly by?: string;
}

/** What a yes lets one call have. */
export interface Approval {
  readonly covers: readonly string[];
  readonly rules: readonly string[];
  readonly roles: readonly string[];
  readonly byAnother?: boolean | undefined;
}

/** A request that waits, or the approval that it has left for its call. */
export interface RequestRow {
  readonly id: string;
  readonly thread: string;
  readonly tool: string;
  /** The call's `digest`. */
  readonly digest: string;
  /** The call's `shownOf` when the person was asked. */
  readonly shown: string;
  /** Where a run is paused for it: a digest of the call with the framework's pause, and one of the pause alone. */
  readonly pause?: string;
  readonly pauseId?: string;
  /** Names the person's latest message when it was made. */
  readonly turn?: string;
  readonly since: number;
  readonly lead?: number | undefined;
  readonly expiresAt: number;
  readonly pending?: Pending;
  readonly approved?: Approval;
}

interface Pending {
  readonly request: PendingRequest;
  /** What the journal gets if the answer is no. */
  readonly refusal: CallRecord & Objection;
  /** A digest of the tool, the needs and the rules. */
  readonly question: string;
}

export type WaitingRow = RequestRow & { readonly pending: Pending };

/** A no, which keeps a question from being put again in its thread. */
export interface Denial {
  /** That of the request which it answered. */
  readonly id: string;
  readonly thread: string;
  /** `edit` is what an edited answer left out. That and `chat` end with the person's next message. */
  readonly kind: "chat" | "operator" | "edit";
  readonly tool?: string;
  readonly missing: readonly string[];
  readonly rules: readonly string[];
  readonly reason?: string;
  readonly by?: string;
  readonly deniedAt?: number;
}

export type DenialRow = Denial & Partial<Pick<RequestRow, "digest" | "turn"> & Pick<Pending, "question">>;

/** By id. A request is kept while it waits, and an approval until it is used or expires. */
export const requestsOf = defineTable<RequestRow>("requests", "principal");

/** By the id of their request, for whoever waits for one. Only a principal's latest are kept. */
export const endingsOf = defineTable<Ending & { readonly time: number; readonly isPartial?: boolean }>(
  "endings",
  "principal",
);

/** By id, until they lapse or are lifted. Format 1 stored only `true`, under the digest of the question. */
export const denialsOf = defineTable<DenialRow | true>("declined", "thread");

/** The id of the request that each pause is for, and `true` once its call has run or been refused. Kept with the thread. */
export const pausesOf = defineTable<string | true>("pauses", "thread");

/** The need of each operation that a confined command was asked about, by its digest, until the request ends. */
export const operationsOf = defineTable<string>("asked", "thread");

export function isWaiting(row: RequestRow): row is WaitingRow {
  return row.pending !== undefined;
}

export function readDenial(thread: string, key: string, row: DenialRow | true): DenialRow {
  return row === true ? { id: key, thread, kind: "operator", missing: [], rules: [], question: key } : row;
}
