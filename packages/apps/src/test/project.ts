import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { scratchFolder } from "./scratch.ts";

/** Each path with its text. A text that starts with `->` makes a link. */
export function putFiles(root: string, files: Readonly<Record<string, string>>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(`${root}/${path}`), { recursive: true });
    if (text.startsWith("->")) symlinkSync(text.slice(2), `${root}/${path}`);
    else writeFileSync(`${root}/${path}`, text);
  }
}

export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Ann",
  GIT_AUTHOR_EMAIL: "ann@ok.test",
  GIT_COMMITTER_NAME: "Ann",
  GIT_COMMITTER_EMAIL: "ann@ok.test",
};

export function git(root: string, ...args: string[]): void {
  execFileSync("git", args, { cwd: root, env: { PATH: process.env.PATH, ...GIT_ENV }, stdio: "ignore" });
}

/** A repository for one test, with all that its `.gitignore` lets in committed. */
export function scratchProject(files: Readonly<Record<string, string>>): string {
  const root = `${scratchFolder()}/app`;
  putFiles(root, files);
  git(root, "init", "-b", "main");
  git(root, "add", "-A");
  git(root, "commit", "-m", "First");
  return root;
}
