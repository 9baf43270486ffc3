// From source, the page is bundled on first use. The build replaces this module with its result: see inline-page.ts.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** One document with its script and styles inside, so that it works at any path and needs no files at run time. */
export interface Page {
  readonly html: string;
  /** A content security policy that lets only that script and those styles run. */
  readonly policy: string;
}

let bundled: Promise<Page> | undefined;

export function loadPage(): Promise<Page> {
  bundled ??= bundle(join(import.meta.dirname, "../page"));
  return bundled;
}

async function bundle(folder: string): Promise<Page> {
  const read = (...path: string[]) => readFileSync(join(folder, ...path), "utf8").replaceAll("\r\n", "\n");
  const { build } = await import("rolldown");
  const { output } = await build({
    input: join(folder, "main.tsx"),
    tsconfig: join(folder, "tsconfig.json"),
    platform: "browser",
    resolve: { conditionNames: ["@ac4a/source", "browser", "import", "default"] },
    write: false,
    output: { minify: true },
  });
  const script = `/*! Contains Preact. ${read("../node_modules/preact/LICENSE")}*/${output[0].code}`;
  const sheets = readdirSync(join(folder, "styles")).sort();
  const style = sheets.map((name) => read("styles", name)).join("");
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return {
    html: read("index.html")
      .replace("</head>", () => `<style>${style}</style></head>`)
      .replace("</body>", () => `<script type="module">${script}</script></body>`),
    policy: [
      "default-src 'none'",
      `script-src ${hash(script)}`,
      `style-src ${hash(style)}`,
      "connect-src 'self'",
      "img-src data:",
      "base-uri 'none'",
      "form-action 'none'",
      "frame-ancestors 'none'",
      "require-trusted-types-for 'script'",
    ].join("; "),
  };
}
