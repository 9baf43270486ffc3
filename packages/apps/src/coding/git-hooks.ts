import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { entryAt, locate } from "../files/locate.ts";
import { Repository } from "../files/repository.ts";
import { textAt } from "./text-at.ts";

/** The folders from which git takes a project's hooks and the files that those link to, and whether it has a hook now. */
export function hooksOf(root: string): { paths: string[]; exist: boolean } {
  const repository = Repository.around(root);
  if (typeof repository !== "object") return { paths: [], exist: false };
  // A linked working tree shares the hooks of the main one.
  const common = resolve(repository.gitFolder, textAt(`${repository.gitFolder}/commondir`).trim());
  const settings = [`${common}/config`, `${homedir()}/.gitconfig`].map(textAt).join("\n");
  const named = [...settings.matchAll(/^\s*hookspath\s*=\s*"?([^"\r\n]*[^"\s])/gim)].map(([, path = ""]) =>
    resolve(repository.root, path.replace(/^~(?=\/)/, homedir)),
  );
  const folders = [`${common}/hooks`, ...named];
  const hooks = folders
    .filter((folder) => entryAt(`${folder}/.`))
    .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
    .filter((path) => !path.endsWith(".sample"));
  const targets = hooks.filter((path) => entryAt(path)?.isSymbolicLink()).map((path) => locate("/", path));
  return { paths: [...folders, ...targets], exist: hooks.length > 0 };
}
