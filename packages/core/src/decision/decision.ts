import { Ac4aError } from "../errors.ts";
import type { RefusalCode } from "../journal/entry.ts";
import type { Permission } from "../resources/permission.ts";
import type { PendingRequest } from "../state/requests.ts";

export interface Decision {
  readonly allowed: boolean;
  readonly tool: string;
  /** Why it is refused or, in shadow mode, would have been. */
  readonly code?: RefusalCode;
  readonly needs: readonly Permission[];
  /** The needs less the grants. */
  readonly missing: readonly Permission[];
  /** The rules that forbid it or ask about it. */
  readonly rules: readonly string[];
  /** For the model: what stands in the way, and what to do next. */
  readonly reason: string;
  /** The request that waits for a person's answer. */
  readonly request?: PendingRequest;
  /** When time alone may lift the rules that fired, in epoch milliseconds. */
  readonly retryAt?: number;
  /** An error in the application's own code. It is kept from the model. */
  readonly cause?: unknown;
}

/** The call was not permitted, and did not run. Its message is the decision's reason. */
export class DeniedError extends Ac4aError {
  static override readonly code = "denied";
  override readonly name = "DeniedError";
  readonly decision: Decision;

  constructor(decision: Decision) {
    super(decision.reason, decision.cause === undefined ? undefined : { cause: decision.cause });
    this.decision = decision;
  }
}
