import { type Observer, subtract } from "./difference.ts";
import { type Access, Permission } from "./permission.ts";
import { PermissionList } from "./permission-list.ts";
import { Branch, findHolder, meeting, UNSURE } from "./trie.ts";

/** Permissions filed for look-up, each with what holds it. */
export class PermissionIndex<T extends NonNullable<unknown>> {
  readonly #roots = new Map<Access, Branch<T>>();
  readonly #lists = new Map<Access, PermissionList<T>>();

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
      const list = this.#lists.get(access) ?? new PermissionList<T>();
      this.#lists.set(access, list);
      list.add(permission, holder);
    } else {
      const root = this.#roots.get(access) ?? new Branch<T>();
      this.#roots.set(access, root);
      root.add(steps, holder);
    }
  }

  remove(permission: Permission, holder: T): void {
    this.#roots.get(permission.access)?.remove(permission.steps, holder);
    this.#lists.get(permission.access)?.remove(permission, holder);
  }

  covers(need: Permission): boolean {
    const found = this.#find(need);
    return found === UNSURE ? !PermissionIndex.missing(need, [this]).length : found !== undefined;
  }

  /** The verdict, where this index has the need's action and one walk down its tree can tell. */
  quickVerdict(need: Permission): boolean | undefined {
    const root = this.#roots.get(need.access);
    const found = root ? findHolder(root, need.steps, 0) : UNSURE;
    return found === UNSURE ? undefined : found !== undefined;
  }

  /** The holders of the permissions that may share a resource with `need`. */
  meeting({ access, steps }: Pick<Permission, "access" | "steps">): Iterable<T> {
    const root = this.#roots.get(access);
    return root ? meeting(root, steps) : (this.#lists.get(access)?.holders() ?? []);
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
      const lists = indexes.flatMap((index) => index.#lists.get(need.access) ?? []);
      return PermissionList.subtract(need, lists, observer);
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
    if (!unsure) return [need.blank ? new Permission(need.access, need.steps, need.pieceOf) : need];
    const roots = indexes.flatMap((index) => index.#roots.get(need.access) ?? []);
    return subtract(need, roots, observer);
  }
}
