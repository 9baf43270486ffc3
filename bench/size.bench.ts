// What core adds to a page, by what the page imports.
import { gzipSync } from "node:zlib";
import { bundleForPage } from "../scripts/packaging/bundle.ts";
import { printTable, printTargets } from "./measure.ts";

const kilobytes = (bytes: number) => `${(bytes / 1_000).toFixed(1)} KB`;

async function sizeOf(names: string) {
  const code = await bundleForPage(`export ${names} from "@ac4a/core";`);
  return { names, minified: Buffer.byteLength(code), gzipped: gzipSync(code, { level: 9 }).length };
}

const whole = await sizeOf("*");
const checker = await sizeOf("{ PermissionSet, defineApp, text }");
const guard = await sizeOf("{ createGuard, memoryStore, defineApp, text }");

printTable(
  "@ac4a/core with its dependencies, bundled by esbuild",
  [checker, guard, whole].map(({ names, minified, gzipped }) => ({
    Imports: names,
    Minified: kilobytes(minified),
    Gzipped: kilobytes(gzipped),
  })),
);
printTargets([{ what: "The main entry, gzipped", value: whole.gzipped, atMost: 30_000, format: kilobytes }]);
