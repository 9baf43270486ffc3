import type { Segmented } from "@ac4a/core";
import { chunksOf, LIMITS } from "../enforcer/layout.ts";
import type { Judge, Row } from "./judge.ts";
import { itemsOf, type Kind, PATH_KINDS } from "./vocabulary.ts";

/** The rows for a path itself, for any path below it that has no label, and for it with all that is below it. */
export type Reaches = readonly [self: Row, below: Row, tree: Row];

/** A path that a grant or a rule names, or one on the way to such a path. */
export interface Label {
  /** For each of `PATH_KINDS`. */
  readonly rows: readonly Reaches[];
  readonly children: ReadonlyMap<string, Label>;
}

interface Named {
  /** Those for which a spec names this path or one below it. */
  readonly kinds: Set<Kind>;
  readonly children: Map<string, Named>;
}

/** No file has this name, so it stands for all those that nothing names. */
const OTHER = "\0";

export function canLabel(parts: readonly string[]): boolean {
  return parts.length <= LIMITS.labelDepth && parts.flatMap(chunksOf).length <= LIMITS.labelEdges;
}

/** Paths that no spec tells apart share a verdict, so judging one of each kind judges them all. */
export function labelPaths(judge: Judge): Label {
  const root: Named = { kinds: new Set(PATH_KINDS), children: new Map() };
  for (const kind of PATH_KINDS) {
    // A grant without a label grants nothing. Rules have been checked.
    for (const { parts } of judge
      .specsAbout(kind)
      .flatMap(itemsOf)
      .filter(({ parts }) => canLabel(parts))) {
      let at = root;
      for (const name of parts) {
        const child = at.children.get(name) ?? { kinds: new Set(), children: new Map() };
        at.children.set(name, child);
        child.kinds.add(kind);
        at = child;
      }
    }
  }

  function label({ kinds, children }: Named, parts: readonly string[], above: readonly Reaches[]): Label {
    const rows = PATH_KINDS.map((kind, at): Reaches => {
      if (!kinds.has(kind)) return allBelow(above[at] as Reaches);
      const rowAt = (path: Segmented) => judge.rowAt(kind, path);
      const below = rowAt({ parts: [...parts, OTHER], exact: true });
      return [rowAt({ parts, exact: true }), below, rowAt({ parts, exact: false })];
    });
    const labelled = [...children].map(
      ([name, child]) => [name, label(child, [...parts, name], rows)] as const,
    );
    return { rows, children: new Map(labelled) };
  }
  return label(root, [], []);
}

export function allBelow([, below]: Reaches): Reaches {
  return [below, below, below];
}
