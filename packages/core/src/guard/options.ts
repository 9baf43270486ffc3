import type { Duration } from "../grants/duration.ts";
import type { Store } from "../journal/store.ts";
import type { MaybePromise } from "../json.ts";
import type { AnyApp, Catalog } from "../resources/parse.ts";
import type { Permissions } from "../resources/permission.ts";
import type { Decision } from "./decision.ts";
import type { Answer, Approver, PendingRequest } from "./request.ts";
import type { Signature, ThreadContext } from "./signature.ts";

export const MODES = ["ask", "skip", "infer", "yolo", "shadow"] as const;

/** What happens when a call is refused. */
export type Mode = (typeof MODES)[number];

/** Whose call it is. */
export interface Caller {
  readonly principal: string;
  readonly thread: string;
  readonly context: ThreadContext;
}

export interface Alert {
  readonly rule: string;
  readonly description: string | undefined;
  readonly principal: string;
  readonly thread: string;
  /** The tool or event of the step at which the rule fired, and that step's position in the journal. */
  readonly name: string;
  readonly step: number;
  readonly time: number;
}

type Listed = Permissions | null | undefined;

/** Turns a person's own words into permissions. It never sees a tool's arguments or output. */
export type Proposer = (input: {
  readonly words: readonly string[];
  readonly catalog: Catalog;
  readonly now: number;
  readonly caller: Caller;
}) => Promise<Permissions>;

export interface GuardOptions<Tools = Readonly<Record<string, Signature>>> {
  readonly apps: readonly AnyApp[];
  /** Required, so that history does not vanish by default. */
  readonly store: Store;
  /** A signature for each tool, or for a pattern such as `github_*`. Any other tool is refused. */
  readonly tools: Tools;
  /** Rules about what may follow what, in the policy language. */
  readonly policy?: string;
  /** Held on top of the stored grants. A function is asked at every call. */
  readonly grants?: Permissions | ((caller: Caller) => MaybePromise<Listed>);
  /** What the person in the chat may approve. Nothing, by default. */
  readonly askable?: "all" | Permissions | ((caller: Caller) => "all" | Listed);
  /** Default `ask`. */
  readonly mode?: Mode;
  /** The modes that `setMode` may put a principal in. Default: `ask`, `skip`, `mode`, and `infer` if it is set up. */
  readonly modes?: readonly Mode[];
  /** Proposes grants in `infer` mode. */
  readonly infer?: Proposer;
  /** Hears of each new request that waits for an operator, and may answer it. */
  readonly onAsk?: (
    request: PendingRequest,
    caller: Caller,
    // biome-ignore lint/suspicious/noConfusingVoidType: a callback that only notifies returns nothing
  ) => MaybePromise<Answer | { answer: Answer; by: Approver } | undefined | void>;
  /** Hears of every decision that is acted on. It cannot change one, and its errors are ignored. */
  readonly onDecision?: (decision: Decision, caller: Caller) => unknown;
  /** Hears of each `alert` rule that fires, once that is recorded. Its errors are ignored. */
  readonly onAlert?: (alert: Alert) => unknown;
  /** How long a request waits for its answer. Default 7 days. */
  readonly requestsExpireIn?: Duration;
  /** How long a call waits for the store before it is refused. Default 5 seconds. */
  readonly storeTimeout?: Duration;
  /** Epoch milliseconds. */
  readonly clock?: () => number;
}
