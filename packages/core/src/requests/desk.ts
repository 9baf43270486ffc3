import type { History } from "../history/history.ts";
import type { Transaction } from "../journal/transaction.ts";
import type { Catalog } from "../resources/parse.ts";
import type { Mode } from "../state/mode.ts";
import type { Ending, PendingRequest } from "../state/requests.ts";

/** What requests need of the guard that they belong to. */
export interface Desk {
  readonly catalog: Catalog;
  readonly history: History;
  /** How long a request waits, in milliseconds. */
  readonly requestLifetime: number;
  modeOf(transaction: Transaction): Mode;
  /** Hears of each ending once it is stored. */
  ended(request: PendingRequest, ending: Ending): void;
}
