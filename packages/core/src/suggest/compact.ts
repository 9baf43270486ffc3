import { LIMITS } from "../limits.ts";
import { mergePermissions } from "../resources/merge.ts";
import { createStep, printSteps, type Step } from "../resources/node.ts";
import { Permission } from "../resources/permission.ts";
import { PermissionIndex } from "../resources/permission-index.ts";

/**
 * Exactly the same resources, in as few permissions as joining them finds. The true least is a set cover,
 * which takes exponential time.
 */
export function compact(permissions: readonly Permission[]): Permission[] {
  // Nothing is known of how an app with its own difference reads a list of values.
  const opaque = permissions.filter(({ access }) => access.app.difference);
  let best = raise(permissions.filter(({ access }) => !access.app.difference));
  for (;;) {
    const next = joinSiblings(mergePermissions(best));
    if (next.length >= best.length) break;
    best = next;
  }
  return [...best.flatMap(withinLimit), ...opaque].sort((a, b) => (String(a) < String(b) ? -1 : 1));
}

/** Puts a partitioned node for its children where they are all there: thirty days are June. */
function raise(permissions: readonly Permission[]): Permission[] {
  const index = PermissionIndex.of(permissions, true);
  const covered = new Map<string, boolean>();
  return permissions.map((permission) => {
    let raised = permission;
    while (raised.steps.at(-2)?.node.partitioned) {
      const parent = new Permission(raised.access, raised.steps.slice(0, -1));
      if (!covered.has(String(parent))) covered.set(String(parent), index.covers(parent));
      if (!covered.get(String(parent))) break;
      raised = parent;
    }
    return raised;
  });
}

/** Permissions that differ in one value are one with a list there. Differing in two, a list would add pairs. */
function joinSiblings(permissions: readonly Permission[]): Permission[] {
  let joined = [...permissions];
  const deepest = permissions.reduce((most, { steps }) => Math.max(most, steps.length), 0);
  for (let depth = deepest - 1; depth >= 0; depth--) {
    const groups = Map.groupBy(joined, (each) => {
      const step = each.steps[depth];
      if (!step?.items) return each;
      return `${each.access.id} ${printSteps(each.steps.with(depth, createStep(step.node, undefined)))}`;
    });
    joined = [...groups.values()].map((group) => {
      const [first] = group as [Permission];
      const items = group.flatMap(({ steps }) => steps[depth]?.items ?? []);
      return group.length > 1 ? withItems(first, depth, items) : first;
    });
  }
  return joined;
}

/** Halves the longest list until each part is short enough to be granted. */
function withinLimit(permission: Permission): Permission[] {
  if (String(permission).length <= LIMITS.specLength) return [permission];
  const sizes = permission.steps.map(({ items }) => items?.length ?? 1);
  const depth = sizes.indexOf(Math.max(...sizes));
  const items = permission.steps[depth]?.items ?? [];
  if (items.length < 2) return [permission];
  const halves = [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
  return halves.flatMap((half) => withinLimit(withItems(permission, depth, half)));
}

function withItems({ access, steps }: Permission, depth: number, items: readonly unknown[]): Permission {
  return new Permission(access, steps.with(depth, createStep((steps[depth] as Step).node, items)));
}
