// Runs every benchmark, or the named ones: `npm run bench -- covers run`.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { GUEST_TOOLS, install, SUITE_PACKAGES } from "../scripts/debian.ts";
import { seed } from "./measure.ts";

const SUFFIX = ".bench.ts";

const DEBIAN_PACKAGES: typeof SUITE_PACKAGES = {
  stores: SUITE_PACKAGES.postgres,
  scale: SUITE_PACKAGES.postgres,
  dashboard: SUITE_PACKAGES.browser,
  browser: SUITE_PACKAGES.browser,
  "browser-apps": SUITE_PACKAGES.browser,
  kernel: GUEST_TOOLS,
};

const known = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length))
  .sort();
const named = process.argv.slice(2).map((name) => name.trim().toLowerCase().replace(SUFFIX, ""));
const unknown = named.filter((name) => !known.includes(name));
if (unknown.length) {
  console.error(`Unknown benchmark ${unknown.join(", ")}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}, BENCH_SEED=${seed}`);

// A process for each, so that none inherits another's heap or compiled code.
const failed = (named.length ? named : known).filter((name) => {
  console.log(`\n# ${name}`);
  if (!install(`The ${name} benchmark`, DEBIAN_PACKAGES[name] ?? [])) return true;
  const script = join(import.meta.dirname, name + SUFFIX);
  const env = { ...process.env, BENCH_SEED: String(seed) };
  return (
    spawnSync(process.execPath, [...process.execArgv, "--expose-gc", script], { stdio: "inherit", env })
      .status !== 0
  );
});

if (failed.length) {
  console.error(`\nFailed: ${failed.join(", ")}`);
  process.exitCode = 1;
}
