import type { History, RuleStatus as Totals } from "../history/history.ts";
import type { Transaction } from "../journal/transaction.ts";
import { type Remembered, remembered } from "../policy/monitor/remembered.ts";
import { stateOf } from "../state/rules.ts";

/** How a rule stands in one thread, with the steps that this rests on. */
export interface RuleStatus extends Totals {
  readonly remembered: readonly Remembered[];
}

export function statusOf(history: History, transaction: Transaction): RuleStatus[] {
  const statuses = history.status(transaction);
  return history.rulebook.monitors.map((monitor, at) => ({
    ...(statuses[at] as Totals),
    remembered: remembered(monitor, stateOf(transaction, monitor), transaction.time),
  }));
}
