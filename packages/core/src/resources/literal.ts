import { SpecError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { createStep, type ResourceNode, type Step } from "./node.ts";
import { type Access, appendStep, Permission } from "./permission.ts";

/** Every value, in a builder: `Wallet.read.Card(any)`. */
export const any: unique symbol = Symbol.for("ac4a.any");

/** APIs read a missing filter as everything, so such an argument needs `?`. */
export function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || value === "" || (Array.isArray(value) && !value.length);
}

/** Extends `steps` by a node with an argument as its value. */
export function appendLiteral(steps: Step[], node: ResourceNode, value: unknown): Step[] {
  if (steps.length === LIMITS.specDepth) throw new SpecError(`A spec may have ${LIMITS.specDepth} nodes.`);
  const open = value === any || isAbsent(value);
  appendStep(steps, createStep(node, open ? undefined : [node.domain.literal(value)]));
  return steps;
}

/** The needs of an argument that may name several things, as a line of addresses does. */
export function splitLiteral(
  access: Access,
  above: readonly Step[],
  node: ResourceNode,
  value: unknown,
): Permission[] {
  const pieces = value === any || isAbsent(value) ? [any] : (node.domain.split?.(value) ?? [value]);
  if (!pieces.length) throw new SpecError(`The value names no ${node.name}.`);
  return pieces.map((piece) =>
    piece instanceof Permission ? piece : new Permission(access, appendLiteral([...above], node, piece)),
  );
}
