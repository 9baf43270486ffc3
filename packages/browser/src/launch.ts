import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ConfigError } from "@ac4a/core";
import { type BrowserContext, type BrowserContextOptions, chromium } from "playwright-core";
import { watchSharedWorkers } from "./shared-workers.ts";

export interface LaunchOptions
  extends Pick<
    BrowserContextOptions,
    "viewport" | "locale" | "timezoneId" | "ignoreHTTPSErrors" | "storageState"
  > {
  /** For HTTP authentication. They are given to that origin alone. */
  readonly httpCredentials?: {
    readonly username: string;
    readonly password: string;
    readonly origin: string;
  };
  /** By default `$AC4A_CHROMIUM`, or else the Chromium or Chrome on PATH. */
  readonly executablePath?: string | undefined;
  /** A profile that keeps sign-ins. By default a temporary one. */
  readonly userDataDir?: string | undefined;
  /** Default true. */
  readonly headless?: boolean;
  /** Chromium's own sandbox. It is on by default, except for root, whom Chromium does not allow it. */
  readonly chromiumSandbox?: boolean;
}

export const LAUNCH_OPTIONS = [
  ...["executablePath", "userDataDir", "headless", "chromiumSandbox"],
  ...["viewport", "locale", "timezoneId", "ignoreHTTPSErrors", "storageState", "httpCredentials"],
];

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

export async function launch(options: LaunchOptions, flags: readonly string[] = []): Promise<BrowserContext> {
  const { executablePath, userDataDir = "", storageState, httpCredentials, ...rest } = options;
  const origin = httpCredentials && URL.parse(httpCredentials.origin)?.origin;
  if (httpCredentials && !origin)
    throw new ConfigError('httpCredentials: give the origin that they are for, such as "https://app.test".');
  const context = await chromium.launchPersistentContext(userDataDir, {
    chromiumSandbox: process.getuid?.() !== 0,
    ...rest,
    httpCredentials: httpCredentials && { ...httpCredentials, origin },
    executablePath: findChromium(executablePath),
    acceptDownloads: false,
    args: ["--disable-quic", ...flags],
  });
  try {
    await watchSharedWorkers(context);
    await (storageState && context.setStorageState(storageState).catch(notAState));
    return context;
  } catch (error) {
    await context.close();
    throw error;
  }
}

function notAState(cause: unknown): never {
  throw new ConfigError("storageState: expected what Playwright's storageState() gives, or its file.", {
    cause,
  });
}

export function findChromium(given = process.env.AC4A_CHROMIUM): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const candidates = given ? [given] : NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = candidates.find(existsSync);
  if (found) return found;
  throw new ConfigError(
    given
      ? `There is no Chromium at ${given}.`
      : "No Chromium is on PATH. Install one, or set AC4A_CHROMIUM.",
  );
}
