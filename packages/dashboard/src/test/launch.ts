import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const FLAGS = ["background-networking", "component-update", "sync", "quic"].map(
  (name) => `--disable-${name}`,
);

export function launchChromium(): Promise<Browser> {
  const paths = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = paths.find(existsSync);
  if (!executablePath) throw new Error("This needs chromium on PATH.");
  return chromium.launch({ executablePath, args: [...FLAGS, "--no-first-run"] });
}
