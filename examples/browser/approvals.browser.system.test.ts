import { guardBrowser, mcpTransport } from "@ac4a/browser";
import type { Answer, Guard, GuardOptions } from "@ac4a/core";
import { pendingRequests as interrupts, permissionMiddleware, resumeWith } from "@ac4a/langchain";
import { type ModelReply, mockNetwork, scriptedModel, toolCall } from "@ac4a/testing";
import { answerMessage, pendingRequests, withPermissions } from "@ac4a/vercel-ai";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createMCPClient } from "@ai-sdk/mcp";
import { ChatAnthropic } from "@langchain/anthropic";
import { MemorySaver } from "@langchain/langgraph";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { Client } from "@modelcontextprotocol/client";
import { type ModelMessage, ToolLoopAgent } from "ai";
import { createAgent } from "langchain";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually, refIn } from "../../packages/browser/src/test/agent.ts";
import { ticTacToeSite } from "./sites.ts";
import { webWorld } from "./test/world.ts";

type Transport = Awaited<ReturnType<typeof mcpTransport>>;
/** Says "Go on.", or answers what the run has paused for. It gives the questions, or else the model's last words. */
type Chat = (answer?: Answer) => Promise<unknown>;
type Framework = (guard: Guard, transport: Transport, url: string) => Promise<Chat>;

const FRAMEWORKS: Record<string, Framework> = {
  async "AI SDK"(guard, transport, baseURL) {
    const tools = await (await createMCPClient({ transport })).tools();
    const messages: ModelMessage[] = [];
    return async (answer) => {
      messages.push(
        answer ? answerMessage(pendingRequests(messages), answer) : { role: "user", content: "Go on." },
      );
      const agent = new ToolLoopAgent({
        model: createAnthropic({ apiKey: "none", baseURL })("claude-sonnet-4-5"),
        ...withPermissions(guard.thread("ann", "chat-1"), { tools }),
      });
      const { text, responseMessages } = await agent.generate({ messages });
      messages.push(...responseMessages);
      return pendingRequests(messages)[0] ?? text;
    };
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
    let requests: ReturnType<typeof interrupts> = [];
    return async (answer) => {
      const result = await agent.invoke(
        answer ? resumeWith(requests, answer) : { messages: "Go on." },
        config,
      );
      requests = interrupts(result);
      return requests[0] ?? result.messages.at(-1)?.text;
    };
  },
};

const repeatResult: ModelReply = ({ results }) => results.at(-1)?.text ?? "";

describe.each(Object.entries(FRAMEWORKS))("%s", (_, framework) => {
  async function setUp(options: Partial<GuardOptions>) {
    const { guard, thread, games, apis } = await webWorld({ mode: "ask", ...options });
    const browser = await guardBrowser(thread, { sites: [ticTacToeSite(games)] });
    const model = scriptedModel([]);
    const network = mockNetwork(model);
    onTestFinished(async () => {
      network.close();
      await browser.close();
    });
    const chat = await framework(guard, await mcpTransport(browser), model.url);
    /** The model makes the calls, and then says what it was told. */
    function call(...replies: ModelReply[]) {
      model.script(...replies, repeatResult);
      return chat();
    }
    const opened = String(await call(toolCall("browser_navigate", { url: games })));
    return { guard, chat, call, opened, ids: () => apis.games.state.games.map(({ id }) => id) };
  }

  test("beyond askable the model is told to wait for an operator, and the same call works once it is approved", async () => {
    const { guard, call, opened, ids } = await setUp({ askable: "read Game:GameId(44)" });
    async function retried(reply: ModelReply, answer: "once" | "thread"): Promise<string> {
      expect(await call(reply)).toContain("make the same call again once it is approved");
      expect(ids()).toContain(45);
      for (const { id } of await guard.requests("ann")) await guard.answer("ann", id, answer);
      return String(await call(reply));
    }
    expect(opened).not.toContain("Delete game 45");
    const ask = toolCall("browser_ask_permission", { permission: "read Game:GameId(45)" });
    const target = refIn(await retried(ask, "thread"), "Delete game 45");
    expect(await retried(toolCall("browser_click", { target }), "once")).not.toContain("denied");
    await eventually(() => expect(ids()).not.toContain(45));
  });

  test("within askable the repeated call pauses the chat, and runs only after a yes", async () => {
    const { guard, chat, call, opened, ids } = await setUp({ askable: "all", grants: "read Game:GameId(?)" });
    const click = toolCall("browser_click", { target: refIn(opened, "Delete game 45") });
    const question = {
      tool: "page control",
      missing: ["write Game:GameId(45)"],
      summary: expect.stringMatching(/^Use "Delete game 45" on .* with id "45"/),
    };
    expect(await call(click)).toContain("Make the same call again now, and the user will be asked.");
    expect(await guard.requests("ann")).toEqual([]);
    expect(await call(click)).toMatchObject(question);
    await chat("deny");
    expect(ids()).toContain(45);

    // The no has ended with this message. Whether the model must repeat the call is up to the framework.
    let asked = await call(click);
    if (typeof asked === "string") asked = await call(click);
    expect(asked).toMatchObject(question);
    expect(ids()).toContain(45);
    expect(await chat("once")).not.toContain("denied");
    await eventually(() => expect(ids()).not.toContain(45));
    expect([await guard.requests("ann"), await guard.grants("ann")]).toEqual([[], []]);
  });
});
