import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { cut } from "@ac4a/core";
import {
  Client,
  StreamableHTTPClientTransport,
  specTypeSchemas,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { nameOf, readObject, readText } from "../input.ts";
import type { Host } from "../session.ts";
import { messageOf, UsageError } from "../usage-error.ts";
import type { ListedTool } from "./draft.ts";

const LAST_WORDS = 2_000;

/** Asks an MCP server, given as a URL or a command, for its name and tools. It calls none of them. */
export async function listTools(cwd: string, words: readonly string[], headers: readonly string[]) {
  const client = new Client({ name: "ac4a", version: "1" }, { listMaxPages: 1_000 });
  let said = "";
  try {
    await client.connect(
      transportOf(cwd, words, headers, (text) => {
        said = cut(said + text, -LAST_WORDS);
      }),
    );
    const tools: ListedTool[] = (await client.listTools()).tools;
    return { name: client.getServerVersion()?.name ?? "", tools };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : "";
    const lines = said
      .split(/\r?\n/)
      .filter(Boolean)
      .map((line) => `  server: ${line}`);
    throw new UsageError(
      `The MCP server gave no list of tools: ${cut(messageOf(error) + cause, LAST_WORDS)}`,
      ...lines,
    );
  } finally {
    await client.close();
  }
}

/** For a server that takes a sign-in, whose list the user's own client has saved. */
export async function readTools(host: Host, file: string) {
  const saved = readObject(nameOf(file), await readText(host, file));
  const read = await specTypeSchemas.ListToolsResult["~standard"].validate(saved.result ?? saved);
  if (!read.issues) return { name: "", tools: read.value.tools as ListedTool[] };
  const [{ path = [], message } = { message: "" }] = read.issues;
  throw new UsageError(`${nameOf(file)} is no answer to tools/list. At ${path.join(".")}: ${message}.`);
}

function transportOf(
  cwd: string,
  words: readonly string[],
  headers: readonly string[],
  hear: (text: string) => void,
): Transport {
  const [first = ""] = words;
  if (/^https?:\/\//i.test(first)) {
    return new StreamableHTTPClientTransport(new URL(first), {
      requestInit: { headers: headers.map(readHeader) },
    });
  }
  if (headers.length)
    throw new UsageError("--header goes with a URL. A command gets this shell's environment.");
  const isLine = words.length === 1 && !existsSync(resolve(cwd, first));
  if (isLine && /["']/.test(first)) throw new UsageError("Put a command with quotes after --, word by word.");
  const [command = "", ...args] = isLine ? first.trim().split(/\s+/) : words;
  const env = process.env as Record<string, string>;
  // Piped, since the server must not write to the terminal.
  const transport = new StdioClientTransport({ command, args, cwd, env, stderr: "pipe" });
  transport.stderr?.on("data", (bytes) => hear(String(bytes)));
  return transport;
}

function readHeader(header: string): [string, string] {
  const [, name, value] = /^\s*([\w-]+)\s*:(.*)$/.exec(header) ?? [];
  if (name && value) return [name, value.trim()];
  throw new UsageError('--header: expected "Name: value".');
}
