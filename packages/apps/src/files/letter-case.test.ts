import { linkSync, mkdirSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../test/scratch.ts";
import { LetterCase } from "./letter-case.ts";

// Mounting a volume that ignores case takes privileges, so below any folder named Volume the look-ups are folded.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const fold = (path: string) => path.replace(/(?<=\/Volume\/).*/, (names) => names.toLowerCase());
  return {
    ...fs,
    lstatSync: (path: string, options: object) => fs.lstatSync(fold(path), options),
    opendirSync: (path: string) => fs.opendirSync(fold(path)),
  };
});

const spell = (root: string, path: string) =>
  new LetterCase()
    .namesOf(`${root}/${path}`)
    .slice(root.split("/").length - 1)
    .join("/");

test("names have one spelling on a volume that ignores case, whether or not they exist", () => {
  const root = scratchFolder();
  mkdirSync(`${root}/Volume/src`, { recursive: true });
  expect(spell(root, "Volume/SRC/New/.ENV")).toMatch(/olume\/src\/new\/\.env$/);
  expect(spell(root, "Volume/E\u0301")).toBe(spell(root, "Volume/\u00e9"));
});

test.runIf(process.platform === "linux")("hard links do not make a volume seem to ignore case", () => {
  const root = scratchFolder();
  writeFileSync(`${root}/a`, "");
  linkSync(`${root}/a`, `${root}/A`);
  expect(spell(root, "Secret")).toBe("Secret");
});
