import { execFile } from "node:child_process";
import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { examplesIn } from "./test/markdown.ts";

const root = join(import.meta.dirname, "..");

describe.each(globSync(["*.md", "docs/*.md"], { cwd: root }))("%s", (page) => {
  const markdown = readFileSync(join(root, page), "utf8");

  test("its links lead somewhere", () => {
    const prose = markdown.replace(/^```.*?^```$/gms, "").replace(/`[^`\n]*`/g, "");
    const targets = [...prose.matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)].map(([, target = ""]) => target);
    expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
  });

  test.each(examplesIn(markdown))("the example at line $line runs", async ({ code }) => {
    const folder = mkdtempSync(join(tmpdir(), "ac4a-docs-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    symlinkSync(join(import.meta.dirname, "node_modules"), join(folder, "node_modules"));
    writeFileSync(join(folder, "example.mts"), code);
    const run = promisify(execFile)(process.execPath, ["--conditions=@ac4a/source", "example.mts"], {
      cwd: folder,
    });
    await expect(run).resolves.toBeDefined();
  });
});
