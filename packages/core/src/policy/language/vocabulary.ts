import type { Catalog } from "../../resources/parse.ts";

/** What the names in a policy are looked up in. */
export interface Vocabulary {
  readonly catalog: Catalog;
  /** The kinds of group. */
  readonly groups?: readonly string[];
  readonly toolNames: readonly string[];
  /**
   * `typesAt` takes a path without its `*` parts. It gives the field's JSON types, or none if they are unknown,
   * and throws a `SpecError` if there is no such field.
   */
  tool(name: string): { typesAt(path: readonly string[]): string[] } | undefined;
}
