import { mergePermissions } from "./merge.ts";
import { type AnyApp, Catalog } from "./parse.ts";
import { type Access, grantable, Permission, type Permissions } from "./permission.ts";
import { PermissionIndex } from "./permission-index.ts";

/**
 * The checker alone, with no store.
 *
 * @example
 * const held = new PermissionSet([Calendar], ["read Calendar:Year(2026)::Month(6)"]);
 * held.missing("read Calendar:Year(2026)::Month(6..7)"); // read Calendar:Year(2026)::Month(7)
 */
export class PermissionSet {
  readonly #catalog: Catalog;
  readonly #index = new PermissionIndex<true>();
  /** Known to be of this set's apps, so that a run of like needs skips the catalog. */
  #familiar: Access | undefined;

  constructor(apps: readonly AnyApp[], permissions: Permissions = []) {
    this.#catalog = new Catalog(apps);
    // One at a time, so that a long list is never held in parsed form.
    for (const each of [permissions].flat()) this.add(each);
  }

  add(permissions: Permissions): this {
    for (const permission of this.#catalog.list(grantable(permissions))) this.#index.add(permission, true);
    return this;
  }

  covers(needs: Permissions): boolean {
    if (needs instanceof Permission && needs.access === this.#familiar) return this.#index.covers(needs);
    return this.#catalog.list(needs).every((need) => {
      this.#familiar = need.access;
      return this.#index.covers(need);
    });
  }

  /** What would have to be added to cover the needs. Empty exactly when they are covered. */
  missing(needs: Permissions): Permission[] {
    const pieces = this.#catalog.list(needs).flatMap((need) => PermissionIndex.missing(need, [this.#index]));
    return mergePermissions(pieces);
  }
}
