import { globSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, run } from "./run.ts";

const destination = resolve(process.argv[2] ?? join(root, "release"));

// tsc leaves the output of deleted sources behind.
for (const stale of globSync([join(root, "packages/*/dist"), join(destination, "ac4a-*.tgz")])) {
  rmSync(stale, { recursive: true });
}
const packed =
  run("turbo", ["run", "build", "--force", "--output-logs=errors-only"]) &&
  run("pnpm", ["--filter", "./packages/*", "--silent", "pack", "--pack-destination", destination]);
process.exitCode = packed ? 0 : 1;
