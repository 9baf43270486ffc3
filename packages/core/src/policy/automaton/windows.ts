import { printDuration } from "../../grants/duration.ts";
import type { Anchor, Condition, EmittedEvent, Rule } from "../rule.ts";
import { checkSize } from "./obstacle.ts";

/** A `seen … within`, as an event that someone with a clock must supply. */
export interface Window {
  readonly within: number;
  /** Each step that matches this starts the window anew. */
  readonly anchor: Anchor;
  /** Comes when the window has run out. */
  readonly end: EmittedEvent;
}

/** `seen E since F within D` is `seen E since F and seen E since end`, where `end` comes D after the latest E. */
export function withoutWindows(rule: Rule): { rule: Rule; windows: Window[] } {
  const windows: Window[] = [];

  function inAnchor<A extends Anchor>(anchor: A): A {
    return { ...anchor, condition: anchor.condition && inCondition(anchor.condition) };
  }

  function inCondition(condition: Condition): Condition {
    if ("operand" in condition) return { ...condition, operand: inCondition(condition.operand) };
    if ("operands" in condition) return { ...condition, operands: condition.operands.map(inCondition) };
    if (condition.kind === "now") return condition;
    const { within } = condition.past;
    const anchor = inAnchor(condition.past.anchor);
    const since = condition.past.since && inAnchor(condition.past.since);
    const untimed = { ...condition, past: { anchor, since, within: undefined } };
    if (!within) return untimed;
    const name = `the end of window ${windows.length + 1} (${printDuration(within)})`;
    const end: EmittedEvent = { kind: "emitted", name, fields: [], where: [] };
    checkSize("windows", windows.push({ within, anchor, end }));
    const open = { ...untimed, past: { ...untimed.past, since: { event: end, condition: undefined } } };
    return since ? { kind: "and", operands: [untimed, open] } : open;
  }

  return { rule: inAnchor(rule), windows };
}
