import { createStep, printSteps, type Step } from "./node.ts";
import { Permission } from "./permission.ts";
import { PermissionIndex } from "./permission-index.ts";

/** The same resources in fewer permissions: none that the others cover, and neighbouring numbers joined. */
export function mergePermissions(permissions: readonly Permission[]): Permission[] {
  if (permissions.length < 2) return [...permissions];
  const distinct = [...new Map(permissions.map((each) => [String(each), each])).values()];
  const opaque = distinct.filter((each) => each.access.app.difference);
  return [...joinNeighbours(dropCovered(distinct.filter((each) => !each.access.app.difference))), ...opaque];
}

function dropCovered(permissions: readonly Permission[]): Permission[] {
  const others = PermissionIndex.of(permissions, true);
  return permissions.filter((permission) => {
    others.remove(permission, true);
    if (others.covers(permission)) return false;
    others.add(permission, true);
    return true;
  });
}

const lastOf = ({ steps }: Permission) => steps.at(-1) as Step;

function joinNeighbours(permissions: readonly Permission[]): Permission[] {
  const siblings = new Map<unknown, Permission[]>();
  for (const each of permissions) {
    const { node, items } = lastOf(each);
    const numeric = items && (node.domain.kind === "integer" || node.domain.kind === "decimal");
    const key = numeric
      ? `${each.action} ${each.app} ${printSteps(each.steps.slice(0, -1))} ${node.name}`
      : each;
    if (!siblings.get(key)?.push(each)) siblings.set(key, [each]);
  }
  return [...siblings.values()].flatMap((group) => {
    const [first] = group as [Permission];
    const { node } = lastOf(first);
    const items = group.flatMap((each) => lastOf(each).items ?? []);
    const joined = group.length > 1 ? node.domain.union(items) : items;
    if (joined.length === items.length) return group;
    return joined.map((item) => new Permission(first.access, first.steps.with(-1, createStep(node, [item]))));
  });
}
