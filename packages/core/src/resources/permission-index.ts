import { type Observer, subtract } from "./difference.ts";
import { type Access, Permission } from "./permission.ts";
import { Branch, findHolder, meeting, UNSURE } from "./trie.ts";

/** Permissions filed for look-up, each with what holds it. */
export class PermissionIndex<T extends NonNullable<unknown>> {
  readonly #roots = new Map<Access, Branch<T>>();
  /** An app with its own difference is opaque, so its permissions can only be listed. */
  readonly #listed = new Map<Access, [Permission, T][]>();

  static of<T extends NonNullable<unknown>>(
    permissions: Iterable<Permission>,
    holder: T,
  ): PermissionIndex<T> {
    const index = new PermissionIndex<T>();
    for (const permission of permissions) index.add(permission, holder);
    return index;
  }

  add(permission: Permission, holder: T): void {
    const { access, steps } = permission;
    if (access.app.difference) {
      const listed = this.#listed.get(access) ?? [];
      this.#listed.set(access, listed);
      listed.push([permission, holder]);
    } else {
      const root = this.#roots.get(access) ?? new Branch<T>();
      this.#roots.set(access, root);
      root.add(steps, holder);
    }
  }

  remove({ access, steps }: Permission, holder: T): void {
    this.#roots.get(access)?.remove(steps, holder);
    const listed = this.#listed.get(access)?.filter(([, other]) => other !== holder);
    if (listed) this.#listed.set(access, listed);
  }

  covers(need: Permission): boolean {
    const found = this.#find(need);
    return found === UNSURE ? !PermissionIndex.missing(need, [this]).length : found !== undefined;
  }

  /** The holders of the permissions that may share a resource with `need`. */
  meeting({ access, steps }: Pick<Permission, "access" | "steps">): Iterable<T> {
    const root = this.#roots.get(access);
    return root ? meeting(root, steps) : (this.#listed.get(access) ?? []).map(([, holder]) => holder);
  }

  #find({ access, steps }: Permission): T | undefined | typeof UNSURE {
    const root = this.#roots.get(access);
    return root ? findHolder(root, steps, 0) : access.app.difference && UNSURE;
  }

  /** `need` minus all that the indexes hold together. */
  static missing<T extends NonNullable<unknown>>(
    need: Permission,
    indexes: readonly PermissionIndex<T>[],
    observer?: Observer<T>,
  ): Permission[] {
    if (need.access.app.difference) {
      const listed = indexes.flatMap((index) => index.#listed.get(need.access) ?? []);
      return subtractInTurn(need, listed, observer);
    }
    let unsure = false;
    for (const index of indexes) {
      const found = index.#find(need);
      if (found === UNSURE) unsure = true;
      else if (found !== undefined) {
        observer?.(found);
        return [];
      }
    }
    if (!unsure) return [need];
    const roots = indexes.flatMap((index) => index.#roots.get(need.access) ?? []);
    return subtract(need, roots, observer);
  }
}

/** The paper's algorithm: take each grant from what is left. Sorted, so that their order cannot matter. */
function subtractInTurn<T>(
  need: Permission,
  grants: [Permission, T][],
  observer?: Observer<T>,
): Permission[] {
  const difference = need.access.app.difference ?? ((whole) => [whole]);
  let left = [need];
  for (const [have, holder] of grants.sort(([a], [b]) => (String(a) < String(b) ? -1 : 1))) {
    if (!left.length) break;
    const next = left.flatMap((piece) => difference(piece, have));
    if (String(next) !== String(left)) observer?.(holder);
    left = next;
  }
  return left.map(({ access, steps }) => new Permission(access, steps, need.pieceOf));
}
