import { inspect } from "node:util";
import { ToolMessage } from "@langchain/core/messages";
import { RunnableLambda } from "@langchain/core/runnables";
import { type ClientTool, type ToolRuntime, tool } from "@langchain/core/tools";
import { Command, getWriter } from "@langchain/langgraph";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { guardTools, type PausedRequest, pendingRequests, resumeWith } from "./index.ts";
import { bank, call, HELLO, type Host, pay, RUN, results, texts } from "./test/bank.ts";

const [MINE, SECRET] = [{ id: "mine" }, { id: "secret" }];
const ITEMS = [MINE, SECRET];
const NOTICE = "1 item was withheld";
const named = { name: "list", schema: z.object({}) };
const paired = { ...named, responseFormat: "content_and_artifact" } as const;

/** Runs the tool `list`, and gathers all that a client could be sent. */
async function watch(host: Host, tools: ClientTool[], grants = "read Bank:Account(mine)") {
  const result = (given: unknown) => (typeof given === "string" ? JSON.parse(given) : given);
  const { hosts } = bank({ grants, tools: { list: { needs: [], each: "read Bank:Account($id)", result } } });
  const agent = hosts[host]([call("list")], { tools });
  const events: unknown[] = [];
  const streamMode = ["updates", "messages", "custom", "tools"] as never;
  for await (const event of agent.streamEvents(HELLO, { ...RUN, version: "v2", streamMode }))
    events.push(event);
  const state = (await agent.getState(RUN)).values;
  return { message: results(state)[0] as ToolMessage, sent: JSON.stringify([events, state]) };
}

async function mcpTools(register: (server: McpServer) => void): Promise<ClientTool[]> {
  const server = new McpServer({ name: "bank", version: "1" });
  register(server);
  const client = new Client({ name: "agent", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return loadMcpTools("bank", client);
}

const text = (text: string) => ({ type: "text" as const, text });

describe.each(["createAgent", "ToolNode"] as const)("under %s", (host) => {
  const lookUp = RunnableLambda.from(() => ITEMS);
  const shapes: Record<string, () => ClientTool[] | Promise<ClientTool[]>> = {
    "a list": () => [tool(() => ITEMS, named)],
    "JSON text": () => [tool(() => JSON.stringify(ITEMS), named)],
    "content with an artifact": () => [tool(() => [ITEMS, { raw: ITEMS }], paired)],
    "a ToolMessage": () => [
      tool(
        () => new ToolMessage({ content: JSON.stringify(ITEMS), artifact: ITEMS, tool_call_id: "call-0-0" }),
        named,
      ),
    ],
    "a runnable as a tool": () => [lookUp.asTool(named)],
    "a tool that reports through callbacks and the writer": () => [
      tool((_, runtime: ToolRuntime) => {
        runtime.writer?.(ITEMS);
        getWriter()?.(ITEMS);
        return Promise.all([lookUp.invoke({}), lookUp.invoke({}, runtime.config)]).then(() => ITEMS);
      }, named),
    ],
    "a generator": () => [
      tool(async function* () {
        yield { progress: "secret" };
        yield await lookUp.invoke({});
        return ITEMS;
      }, named),
    ],
    "an MCP result with structured content": () =>
      mcpTools((server) =>
        server.registerTool("list", {}, () => ({
          content: [text(JSON.stringify(ITEMS))],
          structuredContent: { ITEMS },
        })),
      ),
    "an MCP result in several blocks": () =>
      mcpTools((server) =>
        server.registerTool("list", {}, () => ({
          content: [
            text(`[${JSON.stringify(MINE)},`),
            text(`${JSON.stringify(SECRET)}]`),
            { type: "resource", resource: { uri: "bank://all", text: "secret" } },
          ],
        })),
      ),
  };

  test.each(Object.entries(shapes))(
    "of %s only the admitted items reach the model or a client",
    async (_, make) => {
      const { message, sent } = await watch(host, await make());
      expect(message.text).toContain(JSON.stringify([MINE]));
      expect(message.text).toContain(NOTICE);
      expect(sent).not.toContain("secret");

      const granted = await watch(host, await make(), "read Bank:Account(?)");
      expect(granted.message.text).toBe(JSON.stringify(ITEMS));
    },
  );

  test.each([
    [
      "a Command",
      tool(() => new Command({ update: { messages: [new ToolMessage("secret", "call-0-0")] } }), named),
    ],
    ["text that does not decode", tool(() => "secret", named)],
    ["a pair that is none", tool(() => [SECRET], paired)],
  ])("%s cannot be filtered, so it is withheld", async (_, list) => {
    const { message, sent } = await watch(host, [list]);
    expect(message.status).toBe("error");
    expect(sent).not.toContain("secret");
  });

  test("a generator's events reach the client filtered, and a repeated item draws one use", async () => {
    const { hosts, guard } = bank({ tools: { list: { needs: [], each: "read Bank:Account($id)" } } });
    await guard.grant("ann", "read Bank:Account(mine)", { uses: 1 });
    const list = tool(async function* () {
      yield ITEMS;
      return ITEMS;
    }, named);
    const agent = hosts[host]([call("list")], { tools: [list] });
    const events = await Array.fromAsync(await agent.stream(HELLO, { ...RUN, streamMode: "tools" }));
    expect(events).toContainEqual(expect.objectContaining({ event: "on_tool_event", data: [MINE] }));
    expect(texts((await agent.getState(RUN)).values)[0]).toContain(JSON.stringify([MINE]));
  });

  test("a generator that throws has failed", async () => {
    const { hosts, journal } = bank({ tools: { list: [] } });
    const list = tool(async function* () {
      yield 1;
      throw new Error("Broken");
    }, named);
    expect(texts(await hosts[host]([call("list")], { tools: [list] }).invoke(HELLO, RUN))[0]).toContain(
      "Broken",
    );
    expect(await journal()).toEqual(["call", "failed"]);
  });

  test("an MCP call reaches its server only once approved, and isError is a failure", async () => {
    const { hosts, journal } = bank();
    const received: string[] = [];
    const tools = await mcpTools((server) =>
      server.registerTool("pay", { inputSchema: { to: z.string(), amount: z.number() } }, ({ to }) => {
        received.push(to);
        return { content: [text("No funds")], isError: true };
      }),
    );
    const agent = hosts[host]([pay("bob")], { tools });
    const [request] = pendingRequests(await agent.invoke(HELLO, RUN));
    expect(received).toEqual([]);
    const result = await agent.invoke(resumeWith(request as PausedRequest, "once"), RUN);
    expect([received, texts(result)]).toEqual([["bob"], ["No funds"]]);
    expect(await journal()).toEqual(["request", "answer", "call", "failed"]);
  });
});

test("the error that the MCP client throws at a plain invocation holds only the admitted items", async () => {
  const { guard } = bank({
    grants: "read Bank:Account(mine)",
    tools: { list: { needs: [], each: "read Bank:Account($id)" } },
  });
  const tools = await mcpTools((server) =>
    server.registerTool("list", {}, () => ({ content: [text(JSON.stringify(ITEMS))], isError: true })),
  );
  const error = await guardTools(guard, tools)[0]
    ?.invoke({}, RUN)
    .catch((thrown: unknown) => thrown);
  expect(error).toMatchObject({ name: "ToolException", message: expect.stringContaining("mine") });
  expect(inspect(error, { depth: null })).not.toContain("secret");
});

test("an MCP result keeps its structured content and its resources as artifacts, filtered", async () => {
  const resource = (items: unknown) => ({
    type: "resource" as const,
    resource: { uri: "bank://all", text: JSON.stringify(items) },
  });
  const tools = await mcpTools((server) =>
    server.registerTool("list", {}, () => ({
      content: [resource(ITEMS)],
      structuredContent: { result: ITEMS },
    })),
  );
  const { message, sent } = await watch("createAgent", tools);
  expect(message.artifact).toEqual([
    resource([MINE]),
    { type: "mcp_structured_content", data: { result: [MINE] } },
  ]);
  expect(sent).not.toContain("secret");
});
