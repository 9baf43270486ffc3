import { normalize } from "node:path";
import { type Permission, SpecError } from "@ac4a/core";
import { type Disk, detour, type Extent } from "../files/disk.ts";
import { entryAt, locate, locateEntry } from "../files/locate.ts";
import type { FileAction } from "../files/path-value.ts";
import { shown } from "../shown.ts";

/** Tools of one name, such as `read_file`, differ in what they call their path. */
export function pathIn({ path, file_path = path }: Record<string, unknown>): unknown {
  if (path !== undefined && path !== file_path) throw new SpecError("Give either path or file_path.");
  return file_path;
}

/** A path that a file tool is given, and that the tool cannot take for another than the one that is checked. */
export class ToolPath {
  readonly written: string;
  readonly located: string;
  readonly #disk: Disk;

  constructor(disk: Disk, path: unknown) {
    if (typeof path !== "string" || !path) throw new SpecError(`Expected a path, but got ${shown(path)}.`);
    // Where a relative path starts is the tool's choice, and it may cancel `link/..` by name.
    if (path[0] !== "/")
      throw new SpecError(`Give the full path of ${shown(path)}. The project is in ${disk.cwd}.`);
    this.#disk = disk;
    this.written = path;
    this.located = locate("/", path);
    if (path.includes("..") && locate("/", normalize(path)) !== this.located)
      throw new SpecError(`${shown(path)} is ambiguous: .. follows a link. Give the path without it.`);
  }

  /** What the last name is, if it is a link. Tools differ over whether a slash after it follows the link. */
  get entry(): string {
    return locateEntry("/", normalize(this.written).replace(/(?<=.)\/$/, ""));
  }

  get isLink(): boolean {
    return entryAt(this.entry)?.isSymbolicLink() ?? false;
  }

  need(action: FileAction, extent: Extent = { exact: true }): Permission {
    return this.#disk.need(action, this.located, { ...extent, via: detour(this.written, this.located) });
  }
}
