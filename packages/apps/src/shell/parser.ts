import { createRequire } from "node:module";
import type { ParsedScript } from "unbash";

let parser: typeof import("unbash") | undefined;

/** Required on first use, so that programs with no shell app never load it. */
export function parseScript(text: string): ParsedScript {
  parser ??= createRequire(import.meta.url)("unbash") as typeof import("unbash");
  return parser.parse(text);
}
