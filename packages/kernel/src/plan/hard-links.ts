import { lstatSync } from "node:fs";
import { readdir } from "node:fs/promises";
import type { Segmented } from "@ac4a/core";
import { unenforceable } from "@ac4a/core/internal";
import type { RuleSet } from "./rule-set.ts";
import { itemsOf } from "./vocabulary.ts";

const MOST_FILES = 500_000;
const LINKLESS = ["proc", "sys"];

/** The watched names of each file that has a second name somewhere, by inode number. */
export async function findHardLinks({ mentions }: RuleSet): Promise<Map<bigint, Segmented[]>> {
  const linked = new Map<bigint, Segmented[]>();
  const seen = new Set<string>();
  for (const { rule, spec, restricts } of mentions) {
    if (!restricts || !["Path", "Program", "Socket"].includes(spec.steps[0]?.node.name ?? "")) continue;
    // All names of a file are below the root.
    const queue = itemsOf(spec).filter(({ parts: [top] }) => top && !LINKLESS.includes(top));
    for (const { parts, exact } of queue) {
      const path = `/${parts.join("/")}`;
      if (seen.has(path)) continue;
      if (!exact) seen.add(path);
      if (seen.size > MOST_FILES)
        throw unenforceable(rule, `Rules may watch ${MOST_FILES} files in all. Name smaller folders.`);
      try {
        const entry = lstatSync(path, { bigint: true });
        if (!entry.isDirectory()) {
          if (entry.nlink > 1)
            linked.set(entry.ino, [...(linked.get(entry.ino) ?? []), { parts, exact: true }]);
        } else if (!exact) {
          for (const name of await readdir(path)) queue.push({ parts: [...parts, name], exact });
        }
      } catch (error) {
        if (!["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? ""))
          throw unenforceable(rule, (error as Error).message);
      }
    }
  }
  return linked;
}
