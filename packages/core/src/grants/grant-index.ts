import { SpecError } from "../errors.ts";
import { type Interval, IntervalTree } from "../resources/interval-tree.ts";
import type { Catalog } from "../resources/parse.ts";
import type { Permission } from "../resources/permission.ts";
import { PermissionIndex } from "../resources/permission-index.ts";
import { type Grant, hasExpired, type Moment } from "./grant.ts";

/** A permission in an index. Only a stored one has a grant. */
export interface Held {
  readonly permission: Permission;
  grant?: Grant;
}

export type GrantIndex = PermissionIndex<Held>;

/** All that a call may draw on. Calls use up counted grants, and never free ones. */
export interface Grants {
  readonly free: readonly GrantIndex[];
  readonly counted: readonly GrantIndex[];
}

export function indexOf(grants: Iterable<Held>): GrantIndex {
  const index = new PermissionIndex<Held>();
  for (const held of grants) index.add(held.permission, held);
  return index;
}

export function hold(permissions: readonly Permission[]): GrantIndex {
  return indexOf(permissions.map((permission) => ({ permission })));
}

/** The parts of some permissions that an index does not cover. */
export function outside(index: GrantIndex, permissions: readonly Permission[]): Permission[] {
  return permissions.flatMap((permission) => PermissionIndex.missing(permission, [index]));
}

/** The held permissions that may share a resource with this one. */
export function* heldNear(
  { free, counted }: Grants,
  spec: Pick<Permission, "access" | "steps">,
): Generator<Permission> {
  for (const index of [...free, ...counted]) for (const held of index.meeting(spec)) yield held.permission;
}

/** A stored grant's permission, or the reason why it no longer fits its app. */
export function readGrant(catalog: Catalog, grant: Grant): Permission | SpecError {
  try {
    return catalog.parse(grant.permission, "stored");
  } catch (error) {
    if (error instanceof SpecError) return error;
    throw error;
  }
}

/** The stored grants of a principal or of one thread, indexed. */
export class StoredGrants {
  readonly free: GrantIndex = new PermissionIndex();
  readonly counted: GrantIndex = new PermissionIndex();
  readonly #catalog: Catalog;
  readonly #held = new Map<string, Held>();
  readonly #unlimited = new Map<string, Grant>();
  readonly #expiring = new IntervalTree<Held>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  /** Follows a change in the store. Only a grant's uses ever change. */
  put(id: string, grant: Grant | undefined): void {
    const known = this.#held.get(id);
    if (known && grant) known.grant = grant;
    else if (known?.grant) this.#file(known, known.grant, "remove");
    else if (grant) {
      const permission = readGrant(this.#catalog, grant);
      if (!(permission instanceof SpecError)) this.#file({ permission, grant }, grant, "add");
    }
  }

  /** The grant of exactly this permission that has no limit of uses or time. */
  unlimited(permission: string): Grant | undefined {
    return this.#unlimited.get(permission);
  }

  expired(moment: Moment): Grant[] {
    const due: [Interval, Held][] = [];
    this.#expiring.collect({ low: -Infinity, high: moment.time }, due);
    return due.flatMap(([, { grant }]) => (grant && hasExpired(grant.grantedAt, grant, moment) ? grant : []));
  }

  #file(held: Held, grant: Grant, change: "add" | "remove"): void {
    const { id, permission, uses, expiresAt } = grant;
    (uses === undefined ? this.free : this.counted)[change](held.permission, held);
    if (expiresAt !== undefined) this.#expiring[change]({ low: expiresAt, high: expiresAt }, held);
    const unlimited = uses === undefined && expiresAt === undefined;
    if (change === "add") {
      this.#held.set(id, held);
      if (unlimited) this.#unlimited.set(permission, grant);
    } else {
      this.#held.delete(id);
      if (unlimited) this.#unlimited.delete(permission);
    }
  }
}
