import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const NEVER = 2;

/**
 * A profile, by default a temporary one, in which pages cannot be preloaded. Chromium makes the requests of a
 * page's speculation rules where they cannot be intercepted, and has no switch for them but this setting.
 */
export function prepareProfile(given: string | undefined): { userDataDir: string; release(): void } {
  const userDataDir = given || mkdtempSync(join(tmpdir(), "ac4a-profile-"));
  const file = join(userDataDir, "Default", "Preferences");
  const preferences = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  if (preferences.net?.network_prediction_options !== NEVER) {
    preferences.net = { ...preferences.net, network_prediction_options: NEVER };
    mkdirSync(join(userDataDir, "Default"), { recursive: true });
    writeFileSync(file, JSON.stringify(preferences));
  }
  function release(): void {
    process.off("exit", release);
    if (!given) rmSync(userDataDir, { recursive: true, force: true, maxRetries: 10 });
  }
  process.on("exit", release);
  return { userDataDir, release };
}
