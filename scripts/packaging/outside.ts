import { spawnSync } from "node:child_process";
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../run.ts";

interface Manifest {
  readonly name: string;
  readonly engines: { readonly node: string };
  readonly exports?: object;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly peerDependencies?: Readonly<Record<string, string>>;
}

/** The workspace's packages, by folder. */
export const packages = new Map(
  globSync("packages/*/package.json", { cwd: root }).map((file): [string, Manifest] => [
    file.split("/")[1] as string,
    JSON.parse(readFileSync(join(root, file), "utf8")),
  ]),
);

/** A user's project, with nothing of the workspace in its reach. */
export class Outside {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
    this.write("package.json", JSON.stringify({ name: "outside", private: true, type: "module" }));
  }

  write(file: string, text: string): void {
    writeFileSync(join(this.folder, file), text);
  }

  copyExamples(...names: readonly string[]): void {
    for (const name of names)
      cpSync(join(root, "examples", name), join(this.folder, name), { recursive: true });
  }

  /** Without the condition under which packages resolve to their source, or npm's settings for the workspace. */
  get env(): NodeJS.ProcessEnv {
    const inherited = /^(NODE_OPTIONS|NODE_PATH|npm_config_local_prefix|npm_package_.*|INIT_CWD)$/;
    return Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  }

  /** Gives what the command printed, and throws that if it fails. */
  run(command: string, ...args: readonly string[]): string {
    const { status, stdout, stderr, error } = spawnSync(command, args, {
      cwd: this.folder,
      env: this.env,
      encoding: "utf8",
    });
    if (status === 0) return stdout;
    throw new Error(`${command} ${args.join(" ")} failed.\n${stdout}${stderr}`, { cause: error });
  }
}
