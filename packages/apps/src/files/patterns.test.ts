import { existsSync, readFileSync, renameSync, rmSync, unlinkSync } from "node:fs";
import { createGuard, memoryStore } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { putFiles } from "../test/project.ts";
import { scratchFolder } from "../test/scratch.ts";
import { filesApp } from "./files-app.ts";
import { mayMatch } from "./wildcards.ts";

function setUp(policy: string, files: Record<string, string> = {}, grants = ["read Files:Path(.)"]) {
  const cwd = scratchFolder();
  putFiles(cwd, files);
  const Files = filesApp({ cwd });
  const tools = {
    read: "read Files:Path($path)",
    list: "read Files:Path(=$path)",
    search: { needs: [], each: "read Files:Path($path)" },
    remove: ({ path }: { path?: unknown }) => Files.write.entry(path),
    send: [],
  };
  const guard = createGuard({ apps: [Files], store: memoryStore(), tools, grants, policy });
  onTestFinished(() => guard.close());
  const thread = guard.thread("ann", "chat");
  const allowed = async (path: string, tool = "read") => (await thread.check(tool, { path })).allowed;
  return { cwd, Files, thread, allowed };
}

test.each([
  ["**/.env", [".env", "a/b/.env", "a/.env/key", "a/.ENV", "a\n/.env"], [".env.example", "a.env", "a/env"]],
  ["**/*.pem|**/id_*", ["a.pem", ".pem", "a/id_rsa"], ["a.pem.txt", "pem", "grid_a"]],
  ["api/**/*.pem", ["api/a.pem", "api/b/c/a.pem"], ["a.pem", "web/api/a.pem", "api2/a.pem"]],
  ["./*.pem", ["a.pem"], ["api/a.pem"]],
  ["**/.git/hooks/**", [".git/hooks", "a/.git/hooks/x"], [".git/a/hooks", "hooks"]],
  [
    "**/.env*) except Files:Path(**/*.example|public",
    [".env", "a/.env.local"],
    ["a/.env.example", "public/.env"],
  ],
  ["?) except Files:Path(**/*.md", ["a.ts", "."], ["a/b.md"]],
])("a rule about %s meets %j, and not %j", async (pattern, met, others) => {
  const { allowed } = setUp(`rule r: forbid read Files:Path(${pattern})`);
  for (const path of met) expect(await allowed(path), path).toBe(false);
  for (const path of others) expect(await allowed(path), path).toBe(true);
});

test.each([
  ["*.pem", "Write **/*.pem for any depth"],
  ["**/*", "leave out the *"],
  ["**/a**b", "no other wildcard"],
  ["**/*.{pem,key}", "no wildcards"],
  ["=$path", "Leave out the ="],
])("a rule about %s is an error", (pattern, advice) => {
  expect(() => setUp(`rule r: forbid read Files:Path(${pattern})`)).toThrow(advice);
});

test("a grant has no patterns", () => {
  expect(() => setUp("", {}, ["read Files:Path(**/*.md)"])).toThrow("Only a rule has patterns");
});

test("a folder meets a pattern only while it holds a match", async () => {
  const { cwd, allowed } = setUp("rule r: forbid read Files:Path(**/.env)", { "a/b/c/x": "", "d/x": "" });
  // The second look is answered from memory, since by this clock no folder has changed of late.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect([await allowed("a"), await allowed("a")]).toEqual([true, true]);
  await new Promise((resolve) => setTimeout(resolve, 20));
  putFiles(cwd, { "a/b/c/.env": "" });
  expect([await allowed("a"), await allowed("d"), await allowed("a", "list")]).toEqual([false, true, true]);
  await new Promise((resolve) => setTimeout(resolve, 20));
  rmSync(`${cwd}/a/b/c/.env`);
  expect(await allowed("a")).toBe(true);
});

test("a pattern meets a link by its own name and by its target's, and an exception only by the target's", async () => {
  const { allowed } = setUp("rule r: forbid read Files:Path(**/.env*) except Files:Path(**/.env.example)", {
    "a/.env": "->../settings",
    "b/.env": "",
    "b/.env.example": "->.env",
    "b/notes": "->.env",
  });
  for (const path of ["a/.env", "b/notes", "b/.env.example"]) expect(await allowed(path), path).toBe(false);
});

test("a pattern holds for the items of a result, and for what came before", async () => {
  const { thread } = setUp(`rule a: forbid read Files:Path(**/.env)
    rule b: forbid call send when seen read Files:Path(**/*.csv)
    rule c: forbid call send unless seen read Files:Path(**/README*)`);
  const found = [{ path: "a/.env" }, { path: "a/b.ts" }];
  expect(await thread.run("search", {}, () => found)).toEqual([{ path: "a/b.ts" }]);
  const rulesAfter = async (path: string) => {
    await thread.run("read", { path }, () => "");
    return (await thread.check("send", {})).rules;
  };
  expect([await rulesAfter("."), await rulesAfter("a/README.md"), await rulesAfter("a.csv")]).toEqual([
    ["c"],
    [],
    ["b"],
  ]);
});

test("a folder can be listed though a file in it is forbidden", async () => {
  const { allowed } = setUp("rule r: forbid read Files:Path(.env|private)");
  const paths = [".", "..", "private", "src"];
  expect(await Promise.all(paths.map((path) => allowed(path, "list")))).toEqual([true, false, false, true]);
  expect(await allowed(".")).toBe(false);
});

test("a tool that deletes takes a link for itself", async () => {
  const files = {
    "notes/plan": "x",
    "notes/latest": "->plan",
    "other/link": "->../notes/plan",
    "notes/out": "->../other",
  };
  const { cwd, Files, thread } = setUp("", files, ["write Files:Path(notes)"]);
  const remove = (path: string) =>
    thread.run("remove", { path }, () => unlinkSync(Files.locate(path, { follow: false })));
  await remove("notes/latest");
  for (const path of ["other/link", "notes/out/link"]) await expect(remove(path)).rejects.toThrow("Missing");
  expect([existsSync(`${cwd}/notes/latest`), readFileSync(`${cwd}/other/link`, "utf8")]).toEqual([
    false,
    "x",
  ]);
  renameSync(`${cwd}/other/link`, `${cwd}/notes/link`);
  await remove("notes/link");
});

test("a wildcard matches what a regular expression does", async () => {
  const text = (units: string) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  const property = fc.property(text("ab*?"), text("ab"), (pattern, name) => {
    const reference = new RegExp(`^${pattern.replaceAll("?", ".").replaceAll("*", ".*")}$`);
    expect(mayMatch(pattern)(name)).toBe(reference.test(name));
  });
  await fc.assert(property, { numRuns: 2_000 });
});
