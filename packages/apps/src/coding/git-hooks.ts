import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { entryAt } from "../files/locate.ts";
import { Repository } from "../files/repository.ts";

const textAt = (path: string) => (entryAt(path) ? readFileSync(path, "utf8") : "");

/** The folders from which git takes a project's hooks, and whether any has one now. */
export function hooksOf(root: string): { folders: string[]; exist: boolean } {
  const repository = Repository.around(root);
  if (typeof repository !== "object") return { folders: [], exist: false };
  // A linked working tree shares the hooks of the main one.
  const common = resolve(repository.gitFolder, textAt(`${repository.gitFolder}/commondir`).trim());
  const settings = [`${common}/config`, `${homedir()}/.gitconfig`].map(textAt).join("\n");
  const named = [...settings.matchAll(/^\s*hookspath\s*=\s*"?([^"\r\n]*[^"\s])/gim)].map(([, path = ""]) =>
    resolve(repository.root, path.replace(/^~(?=\/)/, homedir)),
  );
  const folders = [`${common}/hooks`, ...named];
  const hasHook = (folder: string) =>
    entryAt(`${folder}/.`) && readdirSync(folder).some((name) => !name.endsWith(".sample"));
  return { folders, exist: folders.some(hasHook) };
}
