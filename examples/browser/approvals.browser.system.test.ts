import { guardBrowser, mcpTransport } from "@ac4a/browser";
import type { Guard } from "@ac4a/core";
import { permissionMiddleware } from "@ac4a/langchain";
import { type ModelReply, mockNetwork, scriptedModel, toolCall } from "@ac4a/testing";
import { withPermissions } from "@ac4a/vercel-ai";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createMCPClient } from "@ai-sdk/mcp";
import { ChatAnthropic } from "@langchain/anthropic";
import { MemorySaver } from "@langchain/langgraph";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { Client } from "@modelcontextprotocol/client";
import { ToolLoopAgent } from "ai";
import { createAgent } from "langchain";
import { expect, test } from "vitest";
import { eventually, refIn } from "../../packages/browser/src/test/agent.ts";
import { ticTacToeSite } from "./sites.ts";
import { webWorld } from "./test/world.ts";

type Transport = Awaited<ReturnType<typeof mcpTransport>>;
/** Makes an agent that could pause, and gives a function that runs one turn of its chat. */
type Framework = (guard: Guard, transport: Transport, url: string) => Promise<() => Promise<unknown>>;

const FRAMEWORKS: Record<string, Framework> = {
  async "AI SDK"(guard, transport, baseURL) {
    const tools = await (await createMCPClient({ transport })).tools();
    const agent = new ToolLoopAgent({
      model: createAnthropic({ apiKey: "none", baseURL })("claude-sonnet-4-5"),
      ...withPermissions(guard.thread("ann", "chat-1"), { tools }),
    });
    return async () => (await agent.generate({ prompt: "Go on." })).text;
  },
  async LangChain(guard, transport, anthropicApiUrl) {
    const client = new Client({ name: "test", version: "1.0.0" });
    await client.connect(transport);
    const agent = createAgent({
      model: new ChatAnthropic({ model: "claude-sonnet-4-5", apiKey: "none", anthropicApiUrl }),
      tools: await loadMcpTools("browser", client),
      middleware: [permissionMiddleware(guard)],
      checkpointer: new MemorySaver(),
    });
    const config = { context: { principal: "ann" }, configurable: { thread_id: "chat-1" } };
    return async () => (await agent.invoke({ messages: "Go on." }, config)).messages.at(-1)?.text;
  },
};

test.each(Object.entries(FRAMEWORKS))(
  "%s: the model is told to wait for an operator, and the same call works once it is approved",
  async (_, framework) => {
    const { guard, thread, games, apis } = await webWorld({ mode: "ask", askable: "all" });
    await using browser = await guardBrowser(thread, { sites: [ticTacToeSite(games)] });
    const model = scriptedModel([]);
    using _network = mockNetwork(model);
    const chat = await framework(guard, await mcpTransport(browser), model.url);
    /** The model makes the call, and then says what it was told. */
    async function call(reply: ModelReply): Promise<string> {
      model.script(reply, ({ results }) => results.at(-1)?.text ?? "");
      return String(await chat());
    }
    async function retried(reply: ModelReply, answer: "once" | "thread"): Promise<string> {
      expect(await call(reply)).toContain("make the same call again once it is approved");
      expect(ids()).toContain(45);
      for (const { id } of await guard.requests("ann")) await guard.answer("ann", id, answer);
      return call(reply);
    }
    const ids = () => apis.games.state.games.map(({ id }) => id);

    expect(await call(toolCall("browser_navigate", { url: games }))).not.toContain("Delete game 45");
    const ask = toolCall("browser_ask_permission", { permission: "read Game:GameId(45)" });
    const target = refIn(await retried(ask, "thread"), "Delete game 45");
    expect(await retried(toolCall("browser_click", { target }), "once")).not.toContain("denied");
    await eventually(() => expect(ids()).not.toContain(45));
  },
);
