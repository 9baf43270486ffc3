import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../run.ts";

/** A module that imports from the workspace's packages, as a page would ship it. A Node-only import fails the build. */
export async function bundleForPage(contents: string): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(root, "examples") },
    conditions: ["@ac4a/source"],
    platform: "browser",
    format: "esm",
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}
