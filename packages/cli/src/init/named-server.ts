import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError } from "../usage-error.ts";

export interface NamedCommand {
  readonly command: string;
  readonly args: string[];
  readonly cwd: string;
}

/** An MCP server as a command line names it. */
export type NamedServer = NamedCommand | { readonly url: string; readonly headers: Record<string, string> };

/** `words` are a URL, a command word by word, or a command in one piece. */
export function readServer(
  cwd: string,
  words: readonly string[],
  headers: readonly string[] = [],
): NamedServer {
  const [first = ""] = words;
  if (/^\s*https?:\/\//i.test(first)) {
    if (!URL.canParse(first)) throw new UsageError("The server's URL is not valid.");
    return { url: first.trim(), headers: Object.fromEntries(headers.map(readHeader)) };
  }
  if (headers.length)
    throw new UsageError("--header goes with a URL. A command gets this shell's environment.");
  const isLine = words.length === 1 && !existsSync(resolve(cwd, first));
  if (isLine && /["']/.test(first)) throw new UsageError("Put a command with quotes after --, word by word.");
  const [command = "", ...args] = isLine ? first.trim().split(/\s+/) : words;
  return { command, args, cwd };
}

function readHeader(header: string): [string, string] {
  const [, name, value] = /^\s*([\w-]+)\s*:(.*)$/.exec(header) ?? [];
  if (name && value) return [name, value.trim()];
  throw new UsageError('--header: expected "Name: value".');
}
