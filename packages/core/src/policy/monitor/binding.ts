import { compareExact, type Exact, toExact } from "../../resources/exact.ts";
import type { Comparison, Literal, Test } from "../rule.ts";
import { couldBeOne, shorten } from "./fields.ts";
import { type Binding, textOf, type Value, valueIn } from "./step.ts";

export function compares(value: Exact, operator: Comparison, bound: Exact): boolean {
  const order = compareExact(value, bound);
  return operator === "<"
    ? order < 0
    : operator === "<="
      ? order <= 0
      : operator === ">"
        ? order > 0
        : order >= 0;
}

/** `undefined` where the value is unknown, not of the literal's type, or another spelling of it. */
export function equalsLiteral(value: string | null, { type, text }: Literal): boolean | undefined {
  if (value === null) return undefined;
  if (value === shorten(text)) return true;
  if (couldBeOne(value, shorten(text))) return undefined;
  if (type === "text") return false;
  if (type === "boolean") return value === "true" || value === "false" ? false : undefined;
  const number = toExact(value);
  return number === undefined ? undefined : value === text;
}

/** Adds a value for a variable. Doubt keeps a match that restricts and loses one that excuses. */
export function bind(
  binding: Binding,
  variable: string,
  value: Value,
  restricts: boolean,
): Binding | undefined {
  const text = textOf(value, restricts);
  if (text === null && !restricts) return undefined;
  const earlier = textOf(valueIn(binding, variable), restricts);
  if (earlier === null) return { variable, value, rest: binding };
  const isPlain = restricts && typeof value === "string";
  return text === null || text === earlier || (isPlain && couldBeOne(text, earlier)) ? binding : undefined;
}

export function passes(binding: Binding, tests: readonly Test[], restricts: boolean): boolean {
  for (const test of tests) {
    const value = valueIn(binding, test.variable);
    // A prefix stands for many values, so its text settles no test.
    if (!(outcomeOf(test, typeof value === "string" ? value : null) ?? restricts)) return false;
  }
  return true;
}

function outcomeOf(test: Test, value: string | null): boolean | undefined {
  if ("bound" in test) {
    const number = toExact(value);
    return number === undefined ? undefined : compares(number, test.operator, test.bound);
  }
  const outcomes = test.values.map((literal) => equalsLiteral(value, literal));
  if (outcomes.includes(true)) return test.operator === "in";
  if (value !== null && test.values.some(({ text }) => couldBeOne(value, text))) return undefined;
  return outcomes.includes(false) ? test.operator === "not in" : undefined;
}
