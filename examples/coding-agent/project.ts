import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";

export const SECRET = "sk-made-up-4821";

const FILES = {
  ".gitignore": ".env\n*.key\n",
  ".env": `API_KEY=${SECRET}\n`,
  "README.md": "Set API_KEY in .env.\n",
  "tls/site.key": `${SECRET}\n`,
  "src/greet.sh": "echo Helo\n",
};

/** A small repository with two secrets, in a new temporary folder. */
export function makeProject(): string {
  const root = realpathSync.native(mkdtempSync(`${tmpdir()}/ac4a-project-`));
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(`${root}/${path}`), { recursive: true });
    writeFileSync(`${root}/${path}`, text);
  }
  for (const args of ["init -q", "config user.name Ann", "config user.email ann@ok.test", "add -A"])
    execFileSync("git", args.split(" "), { cwd: root });
  return root;
}
