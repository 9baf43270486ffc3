import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const NEVER = 2;
const LINGER = 5_000;

const temporary = new Set<string>();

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
  if (given) return { userDataDir, release() {} };

  if (!temporary.size) process.on("exit", removeAll);
  temporary.add(userDataDir);
  // Chromium may still write for a moment after it has said that it is closed.
  function release(): void {
    setTimeout(() => {
      remove(userDataDir);
      temporary.delete(userDataDir);
      if (!temporary.size) process.off("exit", removeAll);
    }, LINGER).unref();
    remove(userDataDir);
  }
  return { userDataDir, release };
}

function removeAll(): void {
  for (const folder of temporary) remove(folder);
}

function remove(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // It is still being written, or is left to the system's own cleaning.
  }
}
