import type { Anchor, Condition, RuleEvent } from "./rule.ts";

/** Every condition under an anchor, at any depth. */
export function conditionsOf({ condition }: Pick<Anchor, "condition">): Condition[] {
  if (!condition) return [];
  const inner: Pick<Anchor, "condition">[] = [];
  if ("operand" in condition) inner.push({ condition: condition.operand });
  if ("operands" in condition) inner.push(...condition.operands.map((each) => ({ condition: each })));
  if ("past" in condition)
    inner.push(condition.past.anchor, condition.past.since ?? { condition: undefined });
  return [condition, ...inner.flatMap(conditionsOf)];
}

/** The events that a condition names itself, without those of the conditions inside it. */
export function eventsOf(condition: Condition): RuleEvent[] {
  if (condition.kind === "now") return [condition.event];
  if (!("past" in condition)) return [];
  const { anchor, since } = condition.past;
  return since ? [anchor.event, since.event] : [anchor.event];
}
