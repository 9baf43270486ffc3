import { readFileSync, statSync } from "node:fs";
import { entryAt } from "./locate.ts";

const CACHED_FILES = 1_000;

/** Reads a file through `parse`, and again only when it has changed. */
export function cachedFile<T>(parse: (bytes: Buffer) => T): (path: string) => T | undefined {
  const known = new Map<string, { stamp: string; value: T }>();
  return (path) => {
    const entry = entryAt(path) && statSync(path, { throwIfNoEntry: false });
    if (!entry?.isFile()) return undefined;
    const stamp = `${entry.ino} ${entry.size} ${entry.ctimeMs}`;
    if (known.get(path)?.stamp === stamp) return known.get(path)?.value;
    const value = parse(readFileSync(path));
    if (known.size >= CACHED_FILES) known.clear();
    // A change within the same tick of the file system's clock would leave the stamp as it is.
    if (Date.now() - entry.ctimeMs > 2_500) known.set(path, { stamp, value });
    return value;
  };
}
