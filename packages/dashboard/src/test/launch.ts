import { type Browser, chromium } from "playwright-core";
import { findChromium } from "../../../browser/src/launch.ts";

const FLAGS = ["background-networking", "component-update", "sync", "quic"].map(
  (name) => `--disable-${name}`,
);

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: [...FLAGS, "--no-first-run"] });
}
