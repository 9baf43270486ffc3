import { ConfigError, type Group, type Holder, type PendingRequest, type Permissions } from "@ac4a/core";
import { partsOf } from "@ac4a/core/internal";
import { z } from "zod";

/** The person at the dashboard. */
export interface Viewer {
  /** Recorded with all that they do. */
  readonly id: string;
  /** For rules that name an approver. */
  readonly roles?: readonly string[];
  /** Whose requests, grants and audit log they may see and change. "all" includes every group. */
  readonly principals?: "all" | readonly string[];
  /** The groups whose grants, audit log and rules they may see and change, and whose members' requests they answer. */
  readonly groups?: readonly Group[];
  /** They can grant and approve nothing beyond this. Without it, only the guard's `ceiling` bounds them. */
  readonly mayGrant?: Permissions;
}

const group = z.record(z.string(), z.string().regex(/\S/)).refine((each) => Object.keys(each).length === 1);
const shape = z
  .object({
    id: z.string().regex(/\S/),
    roles: z.array(z.string()).optional(),
    principals: z.union([z.literal("all"), z.array(z.string())]).optional(),
    groups: z.array(group).optional(),
    mayGrant: z.custom<Permissions>((given) => given !== null).optional(),
  })
  // "all" beside groups reads as a limit, but would be none.
  .refine(({ principals, groups }) => (groups ? principals !== "all" : principals));

/** One principal given as text would otherwise match every id that is part of it. */
export function checkViewer(viewer: Viewer): Viewer {
  const { data, error } = shape.safeParse(viewer);
  if (data) return data;
  throw new ConfigError(
    'A viewer is { id, roles?: [...], mayGrant?: [...] } with principals: "all", or with principals: [...], groups: [{ org: "acme" }] or both.',
    { cause: error },
  );
}

export function manages({ principals = [], groups = [] }: Viewer, holder: Holder): boolean {
  if (principals === "all") return true;
  const { id, kind } = partsOf(holder);
  return kind === undefined ? principals.includes(id) : groups.some((each) => each[kind] === id);
}

/** A principal may work for several tenants, so where the viewer has groups of a kind, the request's own decides. */
export function sees(
  viewer: Viewer,
  { principal, groups = {} }: Pick<PendingRequest, "principal" | "groups">,
): boolean {
  const deciding = Object.entries(groups).filter(([kind]) => viewer.groups?.some((each) => kind in each));
  if (!deciding.length) return manages(viewer, principal);
  return deciding.every(([kind, id]) => manages(viewer, { [kind]: id }));
}

export function hasRole({ roles = [] }: Viewer, role: string | undefined): boolean {
  return role === undefined || roles.includes(role);
}
