import { lstatSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { cachedFile } from "./cached-file.ts";
import { entryAt } from "./locate.ts";
import { childOf, parentOf } from "./path-value.ts";

/** From the start of an entry of git's index to its fields. */
const ENTRY = { seconds: 8, nanoseconds: 12, size: 36, name: 62 };

const indexAt = cachedFile((bytes) => bytes);

/** A git working tree, known from its files alone: running git would run what its configuration names. */
export class Repository {
  readonly root: string;
  readonly gitFolder: string;
  #index: Buffer | undefined;

  /** The one that git finds from a folder. `"bare"` is a folder that git would take its configuration from. */
  static around(folder: string): Repository | "bare" | undefined {
    for (let at = folder; ; at = parentOf(at)) {
      const marker = entryAt(childOf(at, ".git"));
      if (marker && !(marker.isDirectory() && !entryAt(childOf(at, ".git/HEAD"))))
        return new Repository(at, marker.isFile());
      if (entryAt(childOf(at, "HEAD"))?.isDirectory() === false) return "bare";
      if (at === "/") return undefined;
    }
  }

  private constructor(root: string, isLinked: boolean) {
    const marker = childOf(root, ".git");
    this.root = root;
    this.gitFolder = isLinked
      ? resolve(root, readFileSync(marker, "utf8").replace("gitdir:", "").trim())
      : marker;
  }

  /** How a file stands to the index. Where that cannot be told, it has changed. */
  stateOf(path: string): "untracked" | "unchanged" | "changed" {
    this.#index ??= indexAt(`${this.gitFolder}/index`);
    const index = this.#index;
    if (!index) return "untracked";
    // Version 4 shortens names, and a split index keeps them in another file.
    if (index.length < 12 || index.readUInt32BE(4) > 3 || isSplit(index)) return "changed";
    const name = Buffer.from(`${path.slice(childOf(this.root, "").length)}\0`);
    for (let at = index.indexOf(name); at >= 0; at = index.indexOf(name, at + 1)) {
      const isWhole = (flags: number) => (index.readUInt16BE(at - flags) & 0xfff) === name.length - 1;
      if (at < ENTRY.name || !(isWhole(2) || isWhole(4))) continue;
      const field = (offset: number) => BigInt(index.readUInt32BE(at - ENTRY.name + offset));
      const file = lstatSync(path, { bigint: true, throwIfNoEntry: false });
      const modified = field(ENTRY.seconds) * 1_000_000_000n + field(ENTRY.nanoseconds);
      return file?.mtimeNs === modified && file.size === field(ENTRY.size) ? "unchanged" : "changed";
    }
    return "untracked";
  }
}

/** The `link` extension: its name, and then a length that is far below 16 MB. */
function isSplit(index: Buffer): boolean {
  for (let at = index.indexOf("link\0"); at > 0; at = index.indexOf("link\0", at + 1)) {
    if ((index[at - 1] === 0 || at === 12) && at + 8 <= index.length && index.readUInt32BE(at + 4) >= 20)
      return true;
  }
  return false;
}
