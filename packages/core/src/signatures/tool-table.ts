import { ConfigError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { Catalog } from "../resources/parse.ts";
import { type Signature, ToolSignature } from "./signature.ts";

/** Finds a tool's signature: under its own name, or else under the pattern with the most letters. */
export class ToolTable {
  readonly all: readonly ToolSignature[];
  readonly #named = new Map<string, ToolSignature>();
  readonly #patterns: { parts: string[]; signature: ToolSignature }[] = [];

  constructor(catalog: Catalog, tools: Readonly<Record<string, Signature>>) {
    if (typeof tools !== "object" || !tools || Array.isArray(tools)) {
      throw new ConfigError("tools: expected an object with a signature under each tool's name.");
    }
    this.all = Object.entries(tools).map(([name, signature]) => new ToolSignature(catalog, name, signature));
    for (const signature of this.all) {
      if (signature.name.includes("*")) this.#patterns.push({ parts: signature.name.split("*"), signature });
      else this.#named.set(signature.name, signature);
    }
    this.#patterns.sort((a, b) => b.parts.join("").length - a.parts.join("").length);
  }

  get(tool: string): ToolSignature | undefined {
    const named = this.#named.get(tool);
    if (named || typeof tool !== "string" || !tool || tool.length > LIMITS.idLength) return named;
    // A wide pattern must not make tools out of the names that every object has.
    if (tool in Object.prototype) return undefined;
    return this.#patterns.find(({ parts }) => matches(parts, tool))?.signature;
  }
}

function matches(parts: readonly string[], name: string): boolean {
  const [first = "", ...middle] = parts;
  const last = middle.pop() ?? "";
  let at = first.length;
  for (const part of middle) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}
