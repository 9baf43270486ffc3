import { quote } from "@ac4a/core";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { GuardedBrowser } from "../guard-browser.ts";
import { PlaywrightMcp } from "./playwright.ts";
import { Session } from "./session.ts";
import { listTools, TOOLS, type ToolCall, type ToolName } from "./tools.ts";

/** An MCP server with the agent's browser tools. Connect it to any transport. It ends with the browser. */
export async function mcpServer(browser: GuardedBrowser): Promise<Server> {
  const playwright = await PlaywrightMcp.start(browser.context);
  browser.context.once("close", () => void playwright.close().catch(() => {}));
  const session = new Session(browser, playwright);
  const server = new Server({ name: "ac4a-browser", version: "0.1.0" }, { capabilities: { tools: {} } });

  const tools = listTools(browser.readUpload !== undefined);
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(
    CallToolRequestSchema,
    ({ params: { name, arguments: given = {} } }, { signal }) => {
      if (!tools.some((tool) => tool.name === name)) return failure(`There is no tool named ${quote(name)}.`);
      const { data: args, error } = TOOLS[name as ToolName].input.safeParse(given);
      if (error) return failure(z.prettifyError(error));
      // A model may make several calls at once, and there is one pointer and one keyboard, so they run in turn.
      return browser.asTool(name, given, async () => {
        if (signal.aborted) return failure("Cancelled.");
        signal.addEventListener("abort", browser.cancel);
        return session
          .call({ name, args } as ToolCall)
          .finally(() => signal.removeEventListener("abort", browser.cancel));
      });
    },
  );
  return server;
}

/**
 * The client's end of a connection to `mcpServer`, for a framework in this process.
 *
 * @example
 * const client = await createMCPClient({ transport: await mcpTransport(browser) });
 */
export async function mcpTransport(browser: GuardedBrowser): Promise<Transport> {
  const [clients, servers] = InMemoryTransport.createLinkedPair();
  await (await mcpServer(browser)).connect(servers);
  return clients;
}

function failure(text: string): CallToolResult {
  return { content: [{ type: "text", text }], isError: true };
}
