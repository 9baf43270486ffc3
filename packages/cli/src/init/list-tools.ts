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
import type { NamedServer } from "./named-server.ts";

const LAST_WORDS = 2_000;

/** Asks an MCP server for its name and tools. It calls none of them. */
export async function listTools(server: NamedServer) {
  const client = new Client(
    { name: "ac4a", version: "1" },
    {
      listMaxPages: 1_000,
      versionNegotiation: { mode: "auto" },
      // As the gateway says, since a server lists some tools only for a client that it can ask.
      capabilities: { elicitation: { form: {}, url: {} }, sampling: {} },
    },
  );
  let said = "";
  try {
    await client.connect(
      transportOf(server, (text) => {
        said = cut(said + text, -LAST_WORDS);
      }),
    );
    const tools: ListedTool[] = (await client.listTools()).tools;
    return { name: client.getServerVersion()?.name ?? "", tools };
  } catch (error) {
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

function transportOf(server: NamedServer, hear: (text: string) => void): Transport {
  if ("url" in server)
    return new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: server.headers },
    });
  // Piped, since the server must not write to the terminal.
  const transport = new StdioClientTransport({
    ...server,
    env: process.env as Record<string, string>,
    stderr: "pipe",
  });
  transport.stderr?.on("data", (bytes) => hear(String(bytes)));
  return transport;
}
