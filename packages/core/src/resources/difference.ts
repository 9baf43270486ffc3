import { createStep, printSteps, type Step } from "./node.ts";
import { Permission } from "./permission.ts";
import { Branch, cellsOf } from "./trie.ts";

/** The steps of a remainder from some depth on. */
type Tail = readonly Step[];

/** Told of a grant for each part of the need that is covered. */
export type Observer<T> = (holder: T) => void;

/** `need` minus the union of the grants under `roots`. It visits only the grants that meet the need. */
export function subtract<T>(
  need: Permission,
  roots: readonly Branch<T>[],
  observer?: Observer<T>,
): Permission[] {
  /** What is left of the need's tail within the region `above`, all of which `branches` lead into. */
  function left(tail: Tail, above: readonly Step[], branches: readonly Branch<T>[]): Tail[] {
    const holder = branches.find((branch) => branch.holders)?.holders?.[0];
    if (holder === undefined)
      return tail.length ? leftOfStep(tail, above, branches) : leftOfNode(above, branches);
    observer?.(holder);
    return [];
  }

  function leftOfNode(above: readonly Step[], branches: readonly Branch<T>[]): Tail[] {
    const { node } = above.at(-1) as Step;
    if (!node.partitioned || !branches.some((branch) => branch.forks)) return [[]];
    const parts = [...node.children.values()].map((child) => createStep(child, undefined));
    const pieces = parts.flatMap((part) => leftOfStep([part], above, branches));
    const untouched = parts.every((part) => pieces.some((piece) => piece.length === 1 && piece[0] === part));
    return untouched ? [[]] : pieces;
  }

  /** Cells that lack the same thing are put back together, and if all do, the step stays as written. */
  function leftOfStep(tail: Tail, above: readonly Step[], branches: readonly Branch<T>[]): Tail[] {
    const [step, ...rest] = tail as [Step, ...Step[]];
    const cells = cellsOf(step, above, branches);
    const groups = new Map<string, { items: unknown[]; lack: Tail }>();
    for (const { item, filed } of cells) {
      const region = [...above, item === undefined ? step : createStep(step.node, [item])];
      for (const lack of left(rest, region, filed)) {
        const text = printSteps(lack);
        const group = groups.get(text) ?? { items: [], lack };
        groups.set(text, group);
        group.items.push(item);
      }
    }
    return [...groups.values()].map(({ items, lack }) => [
      items.length === cells.length ? step : createStep(step.node, items),
      ...lack,
    ]);
  }

  return left(need.steps, [], roots).map((steps) => new Permission(need.access, steps, need.pieceOf));
}

export function subtractOne(need: Permission, have: Permission): Permission[] {
  const root = new Branch<true>();
  if (have.access === need.access) root.add(have.steps, true);
  return subtract(need, [root]);
}
