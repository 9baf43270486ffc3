import { type Decision, DeniedError } from "../decision/decision.ts";
import { NEXT, refusalReason, uncheckedReason } from "../decision/reason.ts";
import { StoreError } from "../errors.ts";
import type { RefusalCode } from "../journal/entry.ts";
import type { PendingRequest } from "../state/requests.ts";

/** The run must pause until the request ends, and then put the same call again under the same `pause`. */
export interface Pause {
  readonly state: "paused";
  /** Its `audience` says whether the person in the chat may answer. */
  readonly request: PendingRequest;
  readonly decision: Decision;
}

/** The call gives no result. The run goes on, and the model is told `message`. */
export interface Stop {
  readonly state: "stopped";
  readonly code: RefusalCode | "store-unavailable";
  readonly message: string;
  /** The tool ran, and its result is withheld. */
  readonly ran: boolean;
  /** Absent if the store failed. Its `request` is there while an operator is being asked. */
  readonly decision?: Decision;
  /** The same, for a framework that takes a refusal as an exception. */
  readonly error: DeniedError | StoreError;
}

/** The result for a call that was left without one when the person wrote again. */
export const UNANSWERED =
  "No result: the user wrote a new message before this turn was over. A call that was waiting for approval did not run. " +
  "Nobody refused it, so make it again if it is still wanted. Any other call may have run.";

/** Turns a refusal or an outage into a `Stop`, and throws any other error on. */
export function stopFor(tool: string, cause: unknown, ran: boolean): Stop {
  if (cause instanceof StoreError) {
    // The store's own message may name hosts and files.
    const error = ran ? cause : new StoreError(uncheckedReason(tool), { cause });
    return { state: "stopped", code: "store-unavailable", message: error.message, ran, error };
  }
  if (!(cause instanceof DeniedError)) throw cause;
  const { decision } = cause;
  return {
    state: "stopped",
    code: decision.code ?? "error",
    message: decision.reason,
    ran,
    decision,
    error: cause,
  };
}

export function notAccepted(decision: Decision): Decision {
  return { ...decision, request: undefined, reason: refusalReason(decision.tool, NEXT.notAccepted) };
}
