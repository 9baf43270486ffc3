import type { Step } from "../../resources/node.ts";
import type { Hole, Pattern } from "../../resources/parse.ts";
import { printEvent } from "../language/print-rule.ts";
import type { Leaf } from "../monitor/step.ts";
import type { CallEvent, EmittedEvent, FieldMatch, RuleEvent } from "../rule.ts";

/** Whether every step surely matches the event or surely does not. */
export function leavesNoDoubt(event: RuleEvent): boolean {
  if (event.kind === "any") return true;
  if (event.kind !== "resource") return !event.fields.length && !resultOf(event).length;
  const { spec, except } = event;
  const [top, ...below] = spec.steps;
  return !spec.access.app.difference && !except.length && !below.length && !!top && isEverything(top);
}

/** True only if whatever matches `narrow` matches `wide`. A wrong "no" only costs letters that never occur. */
export function implies(narrow: Leaf, wide: Leaf): boolean {
  const [a, b] = [narrow.event, wide.event];
  if (narrow.restricts && !wide.restricts && !leavesNoDoubt(a) && !leavesNoDoubt(b)) return false;
  if (printEvent(a) === printEvent(b)) return true;
  if (a.kind === "any" || b.kind === "any" || b.where.length) return false;
  if (a.kind === "emitted" && b.kind === "emitted") return a.name === b.name && hasFieldsOf(a, b);
  if (a.kind === "emitted" || b.kind === "emitted" || a.phase !== b.phase) return false;
  if (a.kind === "call" && b.kind === "call") return (b.tool ?? a.tool) === a.tool && hasFieldsOf(a, b);
  return (
    a.kind === "resource" &&
    b.kind === "resource" &&
    contains(b.spec, a.spec) &&
    b.except.every((left) => a.except.some((out) => contains(out, left)))
  );
}

/** Node by node, which is stricter than covering, but holds of needs with wildcards as well. */
export function contains(outer: Pattern, inner: Pattern): boolean {
  if (outer.access !== inner.access || outer.access.app.difference) return false;
  return outer.steps.every((step, depth) => {
    const within = inner.steps[depth];
    if ("path" in step || within?.node !== step.node) return false;
    if (!step.items) return true;
    const { domain } = step.node;
    const isIn = (item: unknown, whole: unknown) => {
      const common = domain.intersect(item, whole);
      return common !== undefined && domain.print(common) === domain.print(item);
    };
    return (
      "items" in within && !!within.items?.every((item) => step.items?.some((whole) => isIn(item, whole)))
    );
  });
}

function isEverything(step: Step | Hole): boolean {
  return !("path" in step) && !step.items;
}

function hasFieldsOf(narrow: CallEvent | EmittedEvent, wide: CallEvent | EmittedEvent): boolean {
  const among = (fields: readonly FieldMatch[]) => (field: FieldMatch) =>
    "text" in field.term &&
    // Two paths through one list take the same element, so only plain paths are compared.
    !field.path.includes("*") &&
    fields.some((other) => JSON.stringify(other) === JSON.stringify(field));
  return wide.fields.every(among(narrow.fields)) && resultOf(wide).every(among(resultOf(narrow)));
}

function resultOf(event: CallEvent | EmittedEvent): readonly FieldMatch[] {
  return event.kind === "call" ? event.result : [];
}
