import { spawnSync } from "node:child_process";
import { existsSync, globSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { BPF_TOOLS, install } from "./debian.ts";
import { root, run } from "./run.ts";

const destination = resolve(process.argv[2] ?? join(root, "release"));

// tsc leaves the output of deleted sources behind.
for (const stale of globSync([join(root, "packages/*/dist"), join(destination, "ac4a-*.tgz")])) {
  rmSync(stale, { recursive: true });
}
const hasTools =
  spawnSync("clang", ["--version"]).status === 0 && existsSync("/usr/include/bpf/bpf_helpers.h");
const withKernel = hasTools || install("@ac4a/kernel is left out, because its tarball", BPF_TOOLS);
const filters = ["./packages/*", ...(withKernel ? [] : ["!@ac4a/kernel"])].map(
  (filter) => `--filter=${filter}`,
);
const packed =
  run("turbo", ["run", "build", "--force", "--output-logs=errors-only"]) &&
  run("pnpm", [...filters, "--silent", "pack", "--pack-destination", destination]);
process.exitCode = packed ? 0 : 1;
