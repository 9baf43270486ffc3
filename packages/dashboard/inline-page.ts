// The last step of the build: users get the page as text, and need no bundler.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPage } from "./src/bundled-page.ts";

const built = join(import.meta.dirname, "dist/bundled-page.js");
writeFileSync(built, `export const loadPage = async () => (${JSON.stringify(await loadPage())});\n`);
rmSync(`${built}.map`, { force: true });
