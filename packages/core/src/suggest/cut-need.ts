import type { Step } from "../resources/node.ts";
import type { Segmented } from "../resources/segment-value.ts";

/**
 * Whether the journal may have kept only the start of this value, as it does of a shell command.
 * Such a value contains the one that was needed, but could be far wider.
 */
export function isCut({ node, items }: Step): boolean {
  return !!node.domain.disclose && !items?.every((item) => (item as Segmented).exact);
}
