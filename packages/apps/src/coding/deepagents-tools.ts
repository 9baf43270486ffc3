import { type Signature, SpecError } from "@ac4a/core";
import type { Disk } from "../files/disk.ts";
import { entryAt } from "../files/locate.ts";
import { childOf, FOLDERS_ONLY, nameOf, parentOf } from "../files/path-value.ts";
import { alternativesOf, mayMatchLastName } from "../files/wildcards.ts";
import { shown } from "../shown.ts";
import { pathIn, ToolPath } from "./tool-path.ts";

type Args = Record<string, unknown>;

/** The tools of deepagents, on a `FilesystemBackend` or a `LocalShellBackend` whose `rootDir` is the project. */
export function deepagentsTools(disk: Disk, virtualMode: boolean): Record<string, Signature> {
  function at(path: unknown): ToolPath {
    const isInside = typeof path === "string" && path && (virtualMode || path[0] !== "/") && path[0] !== "~";
    return new ToolPath(disk, isInside ? childOf(disk.cwd, path.replace(/^\//, "")) : path);
  }
  /** `ls` and `grep` start at `/` unless they are given a path, and outside virtual mode that is the whole disk. */
  function startAt(path: unknown): ToolPath {
    if (!virtualMode && (!path || path === "/"))
      throw new SpecError(`That is the whole disk. Give a folder as path. The project is in ${disk.cwd}.`);
    return at(path || "/");
  }
  const file = (args: Args) => at(pathIn(args));

  function glob({ pattern, path }: Args) {
    const base = !path || path === "/" ? new ToolPath(disk, disk.cwd) : at(path);
    const patterns = typeof pattern === "string" ? alternativesOf(pattern.replace(/^\//, "")) : undefined;
    if (!patterns || patterns.some((each) => /^\/|\.\.|[\\()]/.test(each)))
      throw new SpecError(
        `${shown(pattern)} may lead out of the folder. Give the folder as path, and a plain pattern.`,
      );
    // A link among the names before the first wildcard is followed.
    const starts = new Set(patterns.map((each) => each.replace(/[^/]*(?:[*?[!].*)?$/s, "")));
    return [...starts].map((start) =>
      new ToolPath(disk, childOf(base.located, start)).need("read", { walk: FOLDERS_ONLY }),
    );
  }

  /** Without rg, or when that fails, it reads hidden files too, and for a file all of the folder that it is in. */
  function grep({ path, glob }: Args) {
    const given = path === "" ? new ToolPath(disk, disk.cwd) : startAt(path);
    const fits = mayMatchLastName(typeof glob === "string" && glob ? glob : "*");
    const walk = { opens: (each: string, isFolder: boolean) => !isFolder && fits(nameOf(each)) };
    if (entryAt(given.located)?.isDirectory() !== false) return given.need("read", { walk });
    return [given.need("read"), new ToolPath(disk, parentOf(given.entry)).need("read", { walk })];
  }

  return {
    ls: ({ path }) => startAt(path).need("read"),
    read_file: (args) => file(args).need("read"),
    write_file: (args) => file(args).need("write"),
    edit_file: (args) => [file(args).need("read"), file(args).need("write")],
    delete: (args) => disk.need("write", file(args).entry, { walk: {} }),
    glob,
    grep,
    execute: "run Shell:Command($command)",
    write_todos: [],
    task: [],
  };
}
