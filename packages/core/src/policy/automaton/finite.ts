import { printDuration } from "../../grants/duration.ts";
import { variablesOf } from "../monitor/step.ts";
import { conditionsOf, eventsOf } from "../parts.ts";
import type { Rule } from "../rule.ts";
import type { Obstacle } from "./obstacle.ts";

/** Why no finite table can hold the rule. A variable that stays within one event is only a test of that step. */
export function whyNotFinite(rule: Rule, deadlines: boolean): Obstacle | undefined {
  const conditions = conditionsOf(rule);
  const events = conditions.flatMap(eventsOf);
  const own = new Set(variablesOf(rule.event));
  const shared = events.flatMap(variablesOf).find((name) => own.has(name));
  if (shared !== undefined) {
    return { code: "variable", message: `It keeps a state for each value of $${shared}.` };
  }
  if (conditions.some((condition) => "boundAt" in condition && condition.boundAt))
    return { code: "variable", message: "Its bound comes from the thread's context." };
  const sum = conditions.find((condition) => condition.kind === "sum");
  if (sum) return { code: "sum", message: "It adds up amounts, and a total can be any number." };
  // The end of a window is no step, and a letter for it would pass for one under `any`.
  const timed = deadlines && ![rule.event, ...events].some(({ kind }) => kind === "any");
  for (const condition of conditions) {
    if (!("past" in condition && condition.past.within) || (timed && condition.kind === "seen")) continue;
    const window = printDuration(condition.past.within);
    return { code: "window", message: `It keeps the times of steps, for "within ${window}".` };
  }
  return undefined;
}
