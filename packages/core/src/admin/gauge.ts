import { printEvent } from "../policy/language/print-rule.ts";
import { minus } from "../policy/monitor/amounts.ts";
import type { Condition, Rule, RuleEvent, Tally } from "../policy/rule.ts";
import { compareExact, type Exact, printExact } from "../resources/exact.ts";

/** How near a `count` or `sum` is to making its rule fire. */
interface Gauge {
  /** The total at which nothing is left. For `count … >= 3`, where the call at hand is the third, that is 2. */
  readonly limit: string;
  /** From 0 to 1, where 1 means that it no longer holds the rule back. */
  readonly danger: number;
  readonly words: string;
}

const NEGATED = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" } as const;

export function gaugeOf(rule: Rule, tally: Tally, total: Exact): Gauge {
  const compare = isNegated(rule.condition, tally) ? NEGATED[tally.compare] : tally.compare;
  const isWhole = tally.kind === "count";
  const [bound, includesBound] = [Number(tally.bound), compare === ">=" || compare === "<"];
  // The first count on the far side of the bound.
  const crossing = includesBound ? Math.ceil(bound) : Math.floor(bound) + 1;
  const limit = isWhole ? Math.max(0, crossing - Number(addsTo(rule, tally) !== false)) : tally.bound;
  const left = printExact(minus({ total: limit, doubts: 0 }, { total, doubts: 0 }).total);
  const isReached = compareExact(total, limit) >= 0;
  const gauge = (danger: number, words: string) => ({ limit: printExact(limit), danger, words });
  if (compare.startsWith("<")) return isReached ? gauge(0, "enough") : gauge(1, `${left} short`);
  if (isReached) return gauge(1, "nothing left");
  return gauge(Number(total) / Number(limit), `${!isWhole && includesBound ? "less than " : ""}${left} left`);
}

/** Whether the step that a rule judges is itself part of a tally. Nothing if that depends on the step. */
export function addsTo({ event }: Rule, { past: { anchor } }: Tally): boolean | undefined {
  const counted = anchor.event;
  const sure = anchor.condition ? undefined : true;
  if (counted.kind === "any" || printEvent(counted) === printEvent(event)) return sure;
  if (event.kind === "any") return undefined;
  if (areApart(event, counted)) return false;
  const takesAll =
    counted.kind === "call" &&
    event.kind === "call" &&
    (counted.tool ?? event.tool) === event.tool &&
    !counted.where.length &&
    counted.fields.every(({ term }) => "variable" in term);
  return takesAll ? sure : undefined;
}

function areApart(a: Exclude<RuleEvent, { kind: "any" }>, b: typeof a): boolean {
  if (a.kind === "emitted" || b.kind === "emitted") return !("name" in a && "name" in b && a.name === b.name);
  if (a.phase !== b.phase) return true;
  if (a.kind === "call" && b.kind === "call") return !!a.tool && !!b.tool && a.tool !== b.tool;
  return a.kind === "resource" && b.kind === "resource" && a.spec.access !== b.spec.access;
}

function isNegated(condition: Condition | undefined, tally: Tally, negated = false): boolean {
  if (!condition) return false;
  // A meter has a copy of its tally, with the bound filled in.
  if ("past" in condition) return negated && condition.past === tally.past;
  if (condition.kind === "not") return isNegated(condition.operand, tally, !negated);
  return "operands" in condition && condition.operands.some((each) => isNegated(each, tally, negated));
}
