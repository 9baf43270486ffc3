import { type FilesOptions, filesApp } from "@ac4a/apps";
import type { Leaf, NodeSpec } from "@ac4a/core";
import type { ResourceNode } from "@ac4a/core/internal";

/** A node whose values are read as those of `Files:Path` are, with links resolved. */
export function pathNode(description: string, options: FilesOptions): NodeSpec<string, Leaf> {
  const { domain } = filesApp(options).definition.children.get("path") as ResourceNode;
  return { domain, options: { description } };
}
