import { enableCompileCache, registerHooks } from "node:module";
import { isAbsolute, join } from "node:path";

/** Most of a command's time goes on loading a hundred small modules, and the stripper of TypeScript's types. */
export function speedUpImports(): void {
  // Not Node's default in the shared temporary folder, where another user could plant code.
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, ".cache"));
  if (caches && isAbsolute(caches)) enableCompileCache(join(caches, "ac4a"));

  // Within our own packages a relative import is a plain ES module, so the file system need not be asked.
  const ours = [import.meta.url, import.meta.resolve("@ac4a/core")].map((url) => new URL(".", url).href);
  registerHooks({
    resolve(specifier, context, next) {
      const { parentURL = "" } = context;
      const isOurs = /^\..*\.js$/.test(specifier) && ours.some((folder) => parentURL.startsWith(folder));
      if (!isOurs) return next(specifier, context);
      return { url: new URL(specifier, parentURL).href, format: "module", shortCircuit: true };
    },
  });
}
