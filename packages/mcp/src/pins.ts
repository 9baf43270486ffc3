import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ConfigError } from "@ac4a/core";
import { canonicalJson, digestOf } from "@ac4a/core/internal";
import type { Tool } from "@modelcontextprotocol/server";

/** Named like the configuration, so that a rule which protects that protects this. */
const PINS_FOLDER = "ac4a.config.pins";

const [ACCEPTED, CHANGED] = [".json", ".changed"];

/** A definition that waits for a person. */
export interface Change {
  readonly before: Tool;
  readonly after: Tool;
}

/** The accepted definition of each tool. Each has a file of its own, so that gateways can share the folder. */
export class Pins {
  readonly #folder: string;
  readonly #known = new WeakSet<Tool>();

  constructor(folder = PINS_FOLDER) {
    this.#folder = resolve(folder);
  }

  /** Gives the accepted definition if the tool's differs from it. A tool that is new is pinned as it is. */
  check(tool: Tool): Tool | undefined {
    if (this.#known.has(tool)) return undefined;
    const accepted = this.#read(this.#path(tool.name, ACCEPTED));
    if (accepted && canonicalJson(accepted) !== canonicalJson(definitionOf(tool))) {
      this.#write(tool, CHANGED);
      return accepted;
    }
    if (accepted) rmSync(this.#path(tool.name, CHANGED), { force: true });
    else this.accept(tool);
    this.#known.add(tool);
    return undefined;
  }

  changes(): Change[] {
    const files = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    return files.flatMap((file) => {
      const after = file.endsWith(CHANGED) ? this.#read(join(this.#folder, file)) : undefined;
      const before = after && this.#read(this.#path(after.name, ACCEPTED));
      return after && before ? { before, after } : [];
    });
  }

  accept(tool: Tool): void {
    this.#write(tool, ACCEPTED);
    rmSync(this.#path(tool.name, CHANGED), { force: true });
  }

  /** The digest keeps apart the names that a file system would take for one. */
  #path(name: string, ending: string): string {
    const readable = name.replace(/\W/g, "_").slice(0, 64);
    return join(this.#folder, `${readable}-${digestOf(name)}${ending}`);
  }

  #read(path: string): Tool | undefined {
    if (!existsSync(path)) return undefined;
    try {
      return JSON.parse(readFileSync(path, "utf8").trim());
    } catch (cause) {
      throw new ConfigError(`${path} cannot be read. Restore it, or delete it to pin the tool anew.`, {
        cause,
      });
    }
  }

  #write(tool: Tool, ending: string): void {
    const draft = join(this.#folder, `${randomUUID()}.tmp`);
    mkdirSync(this.#folder, { recursive: true });
    writeFileSync(draft, `${JSON.stringify(definitionOf(tool), undefined, 2)}\n`);
    renameSync(draft, this.#path(tool.name, ending));
  }
}

/** All that tells a model or a person what the tool does. */
function definitionOf({ name, title, description, inputSchema, outputSchema, annotations }: Tool) {
  return { name, title, description, inputSchema, outputSchema, annotations };
}
