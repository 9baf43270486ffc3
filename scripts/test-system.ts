import { BPF_TOOLS, install } from "./debian.ts";
import { run, systemSuites } from "./run.ts";

const DEBIAN_PACKAGES: Record<string, readonly string[]> = {
  postgres: ["postgresql", "pgbouncer"],
  proofs: ["coq"],
  browser: ["chromium", "fonts-liberation", "openssl"],
  kernel: ["qemu-system-x86", "busybox-static", "cpio", "xz-utils", "coq", ...BPF_TOOLS],
  install: BPF_TOOLS,
};

const known = systemSuites();
const chosen = process.argv.length > 2 ? process.argv.slice(2).map((name) => name.toLowerCase()) : known;
const unknown = chosen.find((suite) => !known.includes(suite));
if (unknown) {
  console.error(`There is no system suite named ${unknown}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

const failed = chosen.filter(
  (suite) =>
    !(
      install(`The ${suite} suite`, DEBIAN_PACKAGES[suite] ?? []) &&
      run("vitest", ["run"], { AC4A_SYSTEM_SUITE: suite })
    ),
);
if (failed.length) console.error(`Failed system suites: ${failed.join(", ")}.`);
process.exitCode = failed.length ? 1 : 0;
