import { run, systemSuites } from "./run.ts";

const checks = {
  lint: () => run("biome", ["check", "--error-on-warnings", "."]),
  "unused code": () => run("knip", ["--no-progress"]),
  types: () =>
    run("turbo", ["run", "build", "--output-logs=errors-only"]) &&
    run("tsc", ["-p", "."]) &&
    run("tsc", ["-p", "examples/chat/web"]),
  tests: () => run("vitest", ["run", ...process.argv.slice(2)]),
};

const failed = Object.entries(checks).flatMap(([name, check]) => (check() ? [] : name));
console.log(
  `\nNot run: the system suites ${systemSuites().join(", ")}. Run them with \`npm run test:system\`.`,
);
if (failed.length) console.error(`Failed: ${failed.join(", ")}.`);
process.exitCode = failed.length ? 1 : 0;
