// A recursive tree: folders hold files and further folders, to any depth.
import { defineApp, type NodeSpec, text } from "@ac4a/core";

type Name = string | number | bigint;
interface Contents {
  readonly Folder: NodeSpec<Name, Contents>;
  readonly File: NodeSpec<Name>;
}

const File = text();
const Folder: NodeSpec<Name, Contents> = text({ children: () => ({ Folder, File }) });

export const Drive = defineApp("Drive", { actions: ["read", "write"], resources: { Folder, File } });

/** The drive's API takes a list of folder names, and has no links and no "..". For paths on a disk, use filesApp. */
export function readFile({ folders, name }: { folders: string[]; name: string }) {
  return folders.reduce((above, folder) => above.Folder(folder), Drive.read).File(name);
}
