import { existsSync } from "node:fs";
import { type ResolveHookSync, registerHooks } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Config } from "./session.ts";
import { messageOf, UsageError } from "./usage-error.ts";

export const CONFIG_FILE = "ac4a.config.ts";
const CONFIG_FILES = [CONFIG_FILE, "ac4a.config.mts", "ac4a.config.js", "ac4a.config.mjs"];

/** Imports the given configuration, or else the nearest one from `cwd` upwards. */
export async function loadConfig(cwd: string, given: string | undefined): Promise<Config> {
  const path = given === undefined ? findUpwards(cwd) : resolve(cwd, given);
  if (!path)
    throw new UsageError(`There is no ${CONFIG_FILE} here or above. Run "ac4a init", or give --config.`);
  if (!existsSync(path)) throw new UsageError(`There is no file ${path}.`);
  // Otherwise sqliteStore("ac4a.db") would be another store in each subfolder.
  if (given === undefined) process.chdir(dirname(path));

  registerHooks({ resolve: resolveAsBundlersDo });
  const module = await import(pathToFileURL(path).href).catch((error) => {
    const place = placeOf(error);
    throw new UsageError(
      `${path} could not be loaded${place ? `, at ${place}` : ""}:`,
      ...messageOf(error).split("\n"),
    );
  });
  const options = module.default;
  if (typeof options === "object" && options && "store" in options) return module;
  throw new UsageError(
    `${path} must default-export the options of createGuard: export default { apps, store, tools }.`,
  );
}

/** The innermost line of the user's own code in an error's stack. */
function placeOf(error: unknown): string | undefined {
  const ours = [import.meta.url, import.meta.resolve("@ac4a/core")].map((url) => new URL("../..", url).href);
  const frame = String(Object(error).stack)
    .match(/file:\/\/\S+?:\d+/g)
    ?.find((url) => !ours.some((folder) => url.startsWith(folder)) && !url.includes("/node_modules/"));
  return frame && decodeURIComponent(basename(frame));
}

function findUpwards(folder: string): string | undefined {
  const found = CONFIG_FILES.map((name) => join(folder, name)).find(existsSync);
  return found ?? (dirname(folder) === folder ? undefined : findUpwards(dirname(folder)));
}

const isUsersTypeScript = (url = "") => /\.m?ts$/.test(url) && !url.includes("/node_modules/");

/**
 * A user's TypeScript is written for their compiler and not for Node: it is ESM whatever package.json says,
 * and imports `./db` or `./db.js` for `./db.ts`. In a folder with nothing installed it gets our own @ac4a packages.
 */
const resolveAsBundlersDo: ResolveHookSync = (specifier, context, next) => {
  const { parentURL } = context;
  const attempts = [{ specifier, parentURL }];
  if (specifier.startsWith("@ac4a/")) attempts.push({ specifier, parentURL: import.meta.url });
  else if (specifier.startsWith(".") && isUsersTypeScript(parentURL)) {
    const stem = specifier.replace(/\.js$/, "");
    for (const end of [".ts", "/index.ts", ".js"]) attempts.push({ specifier: stem + end, parentURL });
  }
  let failure: unknown;
  for (const attempt of attempts) {
    try {
      const found = next(attempt.specifier, { ...context, parentURL: attempt.parentURL });
      return isUsersTypeScript(found.url) ? { ...found, format: "module-typescript" } : found;
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
};
