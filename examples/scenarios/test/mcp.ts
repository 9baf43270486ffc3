import type { Guard } from "@ac4a/core";
import { permissionMiddleware } from "@ac4a/langchain";
import { withPermissions } from "@ac4a/vercel-ai";
import { createMCPClient } from "@ai-sdk/mcp";
import { createOpenAI } from "@ai-sdk/openai";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { ChatOpenAI } from "@langchain/openai";
import { Client } from "@modelcontextprotocol/client";
import { generateText, stepCountIs } from "ai";
import { createAgent } from "langchain";

/** A connection to a mock MCP server whose one tool, `search`, gives this result. */
function serverOf(result: object) {
  const transport = {
    onmessage: undefined as ((message: unknown) => void) | undefined,
    async start() {},
    async close() {},
    async send({ id, method, params }: { id?: number; method: string; params?: object }) {
      const answer = {
        initialize: { ...params, capabilities: { tools: {} }, serverInfo: { name: "shop", version: "1" } },
        "tools/list": { tools: [{ name: "search", inputSchema: { type: "object", properties: {} } }] },
        "tools/call": structuredClone(result),
      }[method];
      const reply = answer ? { result: answer } : { error: { code: -32601, message: "Method not found" } };
      if (id !== undefined) transport.onmessage?.({ jsonrpc: "2.0", id, ...reply });
    },
  };
  return transport as never;
}

/** Each runs one turn of Ann's first chat, with its framework's own MCP client. */
export const MCP_AGENTS: Record<string, (guard: Guard, baseURL: string, result: object) => Promise<unknown>> =
  {
    async LangChain(guard, baseURL, result) {
      const client = new Client({ name: "agent", version: "1" });
      await client.connect(serverOf(result));
      return createAgent({
        model: new ChatOpenAI({ model: "gpt-4.1", apiKey: "none", configuration: { baseURL } }),
        tools: await loadMcpTools("shop", client),
        middleware: [permissionMiddleware(guard)],
      }).invoke(
        { messages: "Search." },
        { context: { principal: "ann" }, configurable: { thread_id: "chat-1" } },
      );
    },
    async "AI SDK"(guard, baseURL, result) {
      const client = await createMCPClient({ transport: serverOf(result) });
      return generateText({
        model: createOpenAI({ baseURL, apiKey: "none" })("gpt-4.1"),
        prompt: "Search.",
        stopWhen: stepCountIs(2),
        ...withPermissions(guard.thread("ann", "chat-1"), { tools: await client.tools() }),
      });
    },
  };
