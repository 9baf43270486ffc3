import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync } from "oxc-parser";
import { expect, test } from "vitest";
import { root } from "./run.ts";

interface Manifest {
  readonly name: string;
  readonly exports?: Record<string, { readonly "@ac4a/source": string }>;
}

const read = (file: string) => readFileSync(join(root, file), "utf8");

function exportsOf(file: string): { name: string; isType: boolean }[] {
  return parseSync(file, read(file))
    .module.staticExports.flatMap(({ entries }) => entries)
    .flatMap(({ exportName: { name }, moduleRequest, isType }) => {
      if (!moduleRequest || name) return { name: name ?? "default", isType };
      const all = exportsOf(join(dirname(file), moduleRequest.value));
      return all.map((each) => ({ ...each, isType: isType || each.isType }));
    });
}

const names = globSync("packages/*/package.json", { cwd: root }).flatMap((file) => {
  const { name, exports = {} }: Manifest = JSON.parse(read(file));
  return Object.entries(exports)
    .filter(([path]) => path !== "./internal")
    .flatMap(([path, { "@ac4a/source": source }]) =>
      exportsOf(join(dirname(file), source)).map((each) => ({ ...each, entry: name + path.slice(1) })),
    );
});

test("the public names are those in the report, which `npm run api` renews", async () => {
  const lines = names.map(({ entry, name, isType }) => `${entry} ${name}${isType ? " (type)" : ""}\n`);
  await expect([...new Set(lines)].sort().join("")).toMatchFileSnapshot(join(root, "api-report.txt"));
});

test("the docs name each public name", () => {
  const pages = globSync(["README.md", "docs/*.md"], { cwd: root }).map(read);
  const code = pages.flatMap((page) => page.match(/```.*?```|`[^`\n]+`/gs) ?? []);
  const words = new Set(code.join(" ").split(/\W+/));
  expect(names.filter(({ name }) => !words.has(name)).map(({ entry, name }) => `${entry} ${name}`)).toEqual(
    [],
  );
});
