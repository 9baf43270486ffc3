import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { root } from "../run.ts";
import { Outside, packages } from "./outside.ts";

const FRAMEWORKS = ["langchain", "@langchain/*", "deepagents", "ai", "@ai-sdk/*"];
const ADAPTERS = ["langchain", "vercel-ai"];

/** A copy of the workspace, in which the frameworks are as new as their ranges allow. */
const copy = new Outside(mkdtempSync(join(tmpdir(), "ac4a-newest-")));
const inCopy = (...command: string[]) =>
  copy.run("env", "-u", "AC4A_SYSTEM_SUITE", "NODE_OPTIONS=--conditions=@ac4a/source", ...command);

beforeAll(() => {
  const files = copy.run("git", "-C", root, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0")) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(copy.folder, file));
  }
  // By default pnpm passes over a release of the last day, which npm's users already get.
  copy.run(
    "pnpm",
    "update",
    "--recursive",
    "--ignore-scripts",
    "--config.minimum-release-age=0",
    ...FRAMEWORKS,
  );
});
afterAll(() => rmSync(copy.folder, { recursive: true }));

const peers = ADAPTERS.flatMap((adapter) =>
  Object.entries(packages.get(adapter)?.peerDependencies ?? {})
    .filter(([name]) => !name.startsWith("@ac4a/"))
    .map(([name, range]) => ({ adapter, name, range })),
);

test.each(peers)("$name is the newest within $range", ({ adapter, name, range }) => {
  const manifest = join(copy.folder, "packages", adapter, "node_modules", name, "package.json");
  const versions: string[] = [
    JSON.parse(copy.run("npm", "view", `${name}@${range}`, "version", "--json")),
  ].flat();
  const newest = versions.toSorted(new Intl.Collator("en", { numeric: true }).compare).at(-1);
  expect(JSON.parse(readFileSync(manifest, "utf8")).version).toBe(newest);
});

test.each([...ADAPTERS.map((adapter) => `packages/${adapter}`), "examples/scenarios"])(
  "%s passes",
  (folder) => {
    const printed = inCopy("node_modules/.bin/vitest", "run", folder, "--typecheck.enabled=false");
    expect(printed).toContain("passed");
  },
);

test("the demo runs", () => {
  expect(inCopy("node", "examples/demo/main.ts")).toContain("refused");
});
