import { install, SUITE_PACKAGES } from "./debian.ts";
import { run, systemSuites } from "./run.ts";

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
      install(`The ${suite} suite`, SUITE_PACKAGES[suite] ?? []) &&
      run("vitest", ["run"], { AC4A_SYSTEM_SUITE: suite })
    ),
);
if (failed.length) console.error(`Failed system suites: ${failed.join(", ")}.`);
process.exitCode = failed.length ? 1 : 0;
