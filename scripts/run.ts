import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Runs a command in the workspace's root with its output shown, and says whether it succeeded. */
export function run(command: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): boolean {
  return (
    spawnSync(command, args, { cwd: root, env: { ...process.env, ...env }, stdio: "inherit" }).status === 0
  );
}

/** The names of the system suites, from the names of their test files. */
export function systemSuites(): string[] {
  const files = globSync("{packages,examples,proofs,scripts}/**/*.system.test.ts", {
    cwd: root,
    exclude: (path) => path.endsWith("node_modules"),
  });
  return [...new Set(files.flatMap((file) => /([\w-]+)\.system\.test\.ts$/.exec(file)?.[1] ?? []))].sort();
}
