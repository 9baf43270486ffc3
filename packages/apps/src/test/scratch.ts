import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { onTestFinished } from "vitest";

/** An empty folder that lasts for one test. */
export function scratchFolder(): string {
  const folder = realpathSync.native(mkdtempSync(`${tmpdir()}/ac4a-`));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
