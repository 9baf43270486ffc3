import type { Segmented } from "@ac4a/core";

export type FileAction = "read" | "write";

/** How a program goes through a folder. Where a test is unsure, it says yes. */
export interface Walk {
  /** Whether it goes into this folder, once it is in the one above. */
  readonly enters?: ((path: string) => boolean) | undefined;
  /** Whether it reads or changes this entry of a folder that it is in. */
  readonly opens?: ((path: string, isFolder: boolean) => boolean) | undefined;
  readonly depth?: number | undefined;
  readonly followsLinks?: boolean | undefined;
  /** It cuts names at spaces and quotes, as xargs does, and so may open what it never found. */
  readonly splitsNames?: boolean | undefined;
  /** The entries are yet to come from this other folder, by a copy or a move. */
  readonly from?: string | undefined;
}

/** A listing of names opens no file. */
export const FOLDERS_ONLY: Walk = { opens: (_, isFolder) => isFolder };

/** A path in a need, with what is known of it while its call is decided. None of that is stored. */
export interface PathValue extends Segmented {
  /** The path as the call wrote it, if links lead from there to here. */
  readonly via?: string | undefined;
  readonly walk?: Walk | undefined;
  /** The paths in rules that the call is known not to reach below this one. */
  readonly lacks?: { has(path: Segmented): boolean };
}

export const pathOf = ({ parts }: Segmented) => `/${parts.join("/")}`;
export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const parentOf = (path: string) => path.slice(0, path.lastIndexOf("/")) || "/";
export const childOf = (folder: string, name: string) => (folder === "/" ? `/${name}` : `${folder}/${name}`);

export function isWithin(folder: string, path: string): boolean {
  return folder === "/" || (path.startsWith(folder) && (path[folder.length] ?? "/") === "/");
}
