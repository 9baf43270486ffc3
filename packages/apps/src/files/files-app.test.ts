import * as fs from "node:fs";
import { ConfigError, createGuard, memoryStore, PermissionSet, parsePermission } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../test/scratch.ts";
import { filesApp } from "./files-app.ts";

test("a need names the very file that the kernel opens or creates", async () => {
  // Deep enough that no run of .. leaves the scratch folder, since links lead only to the bottom.
  const bottom = `${scratchFolder()}${"/_".repeat(40)}`;
  const name = fc.constantFrom("a", "b", "A", "l", "m", "f", "new", "..", ".", "");
  const path = (maxLength: number) =>
    fc.array(name, { minLength: 1, maxLength }).map((names) => `./${names.join("/")}`);
  const link = fc.tuple(fc.constantFrom("l", "m", "a/l", "a/b/m"), path(3), fc.boolean());
  const links = fc.uniqueArray(link, { selector: ([at]) => at, minLength: 2 });
  let opened = 0;
  const property = fc.property(links, fc.array(path(4), { minLength: 30, maxLength: 30 }), (made, paths) => {
    fs.rmSync(bottom, { recursive: true, force: true });
    fs.mkdirSync(`${bottom}/a/b`, { recursive: true });
    fs.writeFileSync(`${bottom}/a/f`, "");
    for (const [at, to, absolute] of made)
      fs.symlinkSync(absolute ? `${bottom}/${to}` : to, `${bottom}/${at}`);
    const Files = filesApp({ cwd: bottom });
    const held = new PermissionSet([Files], ["write Files:Path(a)"]);
    for (const each of paths) {
      const need = attempt(() => Files.write.Path(each));
      const full = `${bottom}/${each}`;
      const existed = fs.existsSync(full);
      if (!existed && attempt(() => fs.writeFileSync(full, "") ?? true) === undefined) continue;
      const real = fs.realpathSync.native(full);
      opened++;
      expect(String(need)).toBe(String(Files.write.Path(real)));
      expect(Files.locate(each)).toBe(real);
      expect(need && held.covers(need)).toBe(`${real}/`.startsWith(`${bottom}/a/`));
      if (!existed) fs.rmSync(real);
    }
  });
  await fc.assert(property, { numRuns: 60 });
  expect(opened).toBeGreaterThan(300);
});

function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

test("links are still followed after a folder that is yet to be made", () => {
  const cwd = scratchFolder();
  fs.symlinkSync(`${cwd}/far/away`, `${cwd}/link`);
  expect(filesApp({ cwd }).locate("new/../link/../x")).toBe(`${cwd}/far/x`);
});

test("a link that is swapped in later does not move a stored grant", async () => {
  const cwd = scratchFolder();
  const store = memoryStore();
  const open = () =>
    createGuard({ apps: [filesApp({ cwd })], store, tools: { read: "read Files:Path($path)" } });
  const [first, second] = [open(), open()];
  await first.grant("ann", "read Files:Path(docs)");
  const allowed = async (path: string) => (await second.thread("ann", "t").check("read", { path })).allowed;
  fs.symlinkSync(`${cwd}/secret`, `${cwd}/docs`);
  expect([await allowed("docs/a"), await allowed("secret/a")]).toEqual([false, false]);
  fs.rmSync(`${cwd}/docs`);
  expect(await allowed("docs/a")).toBe(true);
  await Promise.all([first.close(), second.close()]);
});

test("~ is the home folder, unless it could be something else", () => {
  const [cwd, home] = [scratchFolder(), scratchFolder()];
  vi.stubEnv("HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { locate } = filesApp({ cwd });
  expect(["~", "~/a", "./~", "~$a.docx"].map(locate)).toEqual([
    home,
    `${home}/a`,
    `${cwd}/~`,
    `${cwd}/~$a.docx`,
  ]);
  for (const path of ["~root/a", "~/../a"]) expect(() => locate(path)).toThrow("ambiguous");
  fs.mkdirSync(`${cwd}/~`);
  expect(() => locate("~/a")).toThrow("ambiguous");
});

test.each([
  ["a\0b", "NUL"],
  ["file:///w/key", "URL"],
  [" /w/key", "trim the space"],
  [".env\r\n", "trim the space"],
  ["\ufeff/w/key", "trim the space"],
  ['"/w/key"', "drop the quotes"],
  ["$HOME/key", "expand the variable"],
  ["..\\key", "Write /"],
  ["loop/a", "loop of links"],
  ["a/".repeat(3000), "at most 4096"],
  ["a".repeat(300), "ENAMETOOLONG"],
])("path %# is refused with the cause", (path, cause) => {
  const cwd = scratchFolder();
  fs.symlinkSync("loop", `${cwd}/loop`);
  expect(() => filesApp({ cwd }).read.Path(path)).toThrow(cause);
});

test("an odd name is taken as it is if a file has it, or if no tool would tidy it", () => {
  const cwd = scratchFolder();
  fs.writeFileSync(`${cwd}/a `, "");
  for (const name of ["a ", "$id.tsx", "$slug/a", "it's"]) {
    expect(filesApp({ cwd }).locate(name)).toBe(`${cwd}/${name}`);
  }
});

test.runIf(process.platform === "linux")("a link whose target depends on the process is refused", () => {
  expect(() => filesApp().locate("/proc/self/cwd/a")).toThrow("depends on who opens it");
});

test("a pattern in a grant and a misspelt option are errors", () => {
  expect(() => parsePermission([filesApp()], "read Files:Path(/w/**/*.ts)")).toThrow("leave out the *");
  expect(() => filesApp({ root: "/w" } as never)).toThrow(ConfigError);
});
