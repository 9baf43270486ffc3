import { spawnSync } from "node:child_process";
import { run, systemSuites } from "./run.ts";

const DEBIAN_PACKAGES: Record<string, readonly string[]> = {
  postgres: ["postgresql", "pgbouncer"],
  proofs: ["coq"],
  browser: ["chromium", "fonts-liberation"],
  kernel: ["qemu-system-x86", "clang", "libbpf-dev", "busybox-static", "cpio"],
};

function isInstalled(name: string): boolean {
  const { stdout } = spawnSync("dpkg-query", ["--status", name], { encoding: "utf8" });
  return stdout?.includes("Status: install ok installed") ?? false;
}

function install(suite: string): boolean {
  const absent = (DEBIAN_PACKAGES[suite] ?? []).filter((name) => !isInstalled(name));
  if (!absent.length) return true;
  const args = ["install", "-y", "-qq", "--no-install-recommends", ...absent];
  const asRoot = process.getuid?.() === 0 && run("apt-get", ["update", "-qq"]);
  if (asRoot && run("apt-get", args, { DEBIAN_FRONTEND: "noninteractive" })) return true;
  console.error(
    `The ${suite} suite needs Debian packages. Install them: sudo apt-get install ${absent.join(" ")}`,
  );
  return false;
}

const known = systemSuites();
const chosen = process.argv.length > 2 ? process.argv.slice(2).map((name) => name.toLowerCase()) : known;
const unknown = chosen.find((suite) => !known.includes(suite));
if (unknown) {
  console.error(`There is no system suite named ${unknown}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

const failed = chosen.filter(
  (suite) => !(install(suite) && run("vitest", ["run"], { AC4A_SYSTEM_SUITE: suite })),
);
if (failed.length) console.error(`Failed system suites: ${failed.join(", ")}.`);
process.exitCode = failed.length ? 1 : 0;
