import QuickLRU from "quick-lru";
import type { Catalog } from "../resources/parse.ts";
import { grantable, type Permissions } from "../resources/permission.ts";
import { type GrantIndex, hold } from "./grant-index.ts";

/** Indexes the lists that an application computes for each call. They nearly always repeat. */
export class ComputedLists {
  readonly #catalog: Catalog;
  readonly #byText = new QuickLRU<string, GrantIndex>({ maxSize: 500 });
  readonly #byIdentity = new WeakMap<object, { copy: readonly unknown[]; index: GrantIndex }>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  index(permissions: Permissions | null | undefined): GrantIndex {
    if (!Array.isArray(permissions)) return this.#indexText(permissions ?? []);
    const known = this.#byIdentity.get(permissions);
    // A list may have been changed in place, and taking a permission out of it must count.
    if (
      known?.copy.length === permissions.length &&
      known.copy.every((each, at) => each === permissions[at])
    ) {
      return known.index;
    }
    const index = this.#indexText(permissions);
    if (!permissions.some(Array.isArray))
      this.#byIdentity.set(permissions, { copy: [...permissions], index });
    return index;
  }

  #indexText(permissions: Permissions): GrantIndex {
    const text = JSON.stringify(grantable(permissions));
    const index = this.#byText.get(text) ?? hold(this.#catalog.list(permissions));
    this.#byText.set(text, index);
    return index;
  }
}
