import { readdir } from "node:fs/promises";
import { LIMITS, type Permission, type Signature, SpecError } from "@ac4a/core";
import type { Disk, Extent } from "../files/disk.ts";
import { entryAt } from "../files/locate.ts";
import { type FileAction, FOLDERS_ONLY, nameOf, parentOf } from "../files/path-value.ts";
import { shown } from "../shown.ts";
import { pathIn, ToolPath } from "./tool-path.ts";

/** The tools of `@modelcontextprotocol/server-filesystem`. */
export function mcpFilesystemTools(disk: Disk): Record<string, Signature> {
  async function at(given: unknown): Promise<ToolPath> {
    const path = new ToolPath(disk, given);
    if (await hasTwin(path.located))
      throw new SpecError(
        `${shown(given)} is ambiguous: a name there differs only in how its letters are stored.`,
      );
    return path;
  }

  const onPath =
    (actions: readonly FileAction[], extent?: Extent) => async (args: Record<string, unknown>) => {
      const checked = await at(pathIn(args));
      return actions.map((action) => checked.need(action, extent));
    };

  async function readAll({ paths }: Record<string, unknown>): Promise<Permission[]> {
    if (!Array.isArray(paths) || !paths.length || paths.length > LIMITS.needs)
      throw new SpecError("paths: Expected a list of paths.");
    const needs: Permission[] = [];
    for (const path of paths) needs.push((await at(path)).need("read"));
    return needs;
  }

  async function move({ source, destination }: Record<string, unknown>): Promise<Permission[]> {
    const [from, to] = [await at(source), await at(destination)];
    if (from.isLink || to.isLink)
      throw new SpecError("This server would move a link's target, and not the link. Use mv.");
    return [
      from.need("read", { walk: {} }),
      from.need("write", { walk: {} }),
      to.need("write", { walk: { from: from.located } }),
    ];
  }

  const [read, names] = [onPath(["read"]), onPath(["read"], { walk: FOLDERS_ONLY })];
  return {
    read_file: read,
    read_text_file: read,
    read_media_file: read,
    read_multiple_files: readAll,
    get_file_info: read,
    list_directory: read,
    list_directory_with_sizes: read,
    directory_tree: names,
    search_files: names,
    write_file: onPath(["write"]),
    create_directory: onPath(["write"]),
    edit_file: onPath(["read", "write"]),
    move_file: move,
    list_allowed_directories: [],
  };
}

/** For a name that is not there, the server opens one that Unicode holds to be the same. */
async function hasTwin(path: string): Promise<boolean> {
  if (entryAt(path)) return false;
  const parent = parentOf(path);
  if (!entryAt(parent)) return hasTwin(parent);
  const wanted = nameOf(path).normalize();
  return (await readdir(parent).catch(() => [])).some((name) => name.normalize() === wanted);
}
