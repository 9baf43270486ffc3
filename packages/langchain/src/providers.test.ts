import { mockNetwork, type ScriptedModel, scriptedModel, toolCall } from "@ac4a/testing";
import { tools as anthropicTools, ChatAnthropic } from "@langchain/anthropic";
import { MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI, tools as openAiTools } from "@langchain/openai";
import { createAgent, createMiddleware, tool } from "langchain";
import { beforeEach, describe, expect, test } from "vitest";
import { type PausedRequest, pendingRequests, permissionMiddleware, resumeWith } from "./index.ts";
import { bank, call, HELLO, RUN, texts } from "./test/bank.ts";

let endpoint: ScriptedModel;

beforeEach(() => {
  endpoint = scriptedModel();
  return mockNetwork(endpoint).close;
});

const common = { apiKey: "none", maxRetries: 0 };
const openAi = (useResponsesApi: boolean) =>
  new ChatOpenAI({ ...common, model: "gpt-4.1", useResponsesApi, configuration: { baseURL: endpoint.url } });
const anthropic = () =>
  new ChatAnthropic({ ...common, model: "claude-sonnet-4-5", anthropicApiUrl: new URL(endpoint.url).origin });

describe.each([
  ["OpenAI chat", () => openAi(false)],
  ["OpenAI Responses", () => openAi(true)],
  ["Anthropic", anthropic],
])("with the %s client", (_, client) => {
  test.each(["updates", ["updates", "messages"]] as const)(
    "every call has a result in the next request, refused or not (streaming %j)",
    async (...modes) => {
      const { guard, tools, paid } = bank({ askable: "pay Bank:Account(bob|eve)" });
      const calls = ["bob", "eve", "joe"].map((to) => toolCall("pay", { to, amount: 5 }));
      endpoint.script([...calls, toolCall("made_up", {})], "Done");
      const middleware = [permissionMiddleware(guard)];
      const agent = createAgent({ model: client(), tools, middleware, checkpointer: new MemorySaver() });
      const requests: PausedRequest[] = [];
      for await (const [mode, chunk] of await agent.stream(HELLO, { ...RUN, streamMode: modes.flat() })) {
        if (mode === "updates") requests.push(...pendingRequests(chunk));
      }
      const answer = ({ args }: PausedRequest) => ((args as { to: string }).to === "bob" ? "once" : "deny");
      await agent.invoke(resumeWith(requests.map((request) => [request, answer(request)])), RUN);

      expect(paid).toEqual(["bob 5"]);
      expect(endpoint.results.map(({ text }) => text)).toEqual([
        "Payment 1 sent",
        expect.stringMatching(/^Permission denied.*said no/),
        expect.stringMatching(/^Permission denied.*operator/),
        expect.stringMatching(/^Permission denied.*no tool named/),
      ]);
    },
  );

  test("a new message in a paused thread withdraws the request and closes the call, then and in later turns", async () => {
    const { guard, tools, paid } = bank();
    endpoint.script(
      toolCall("pay", { to: "bob", amount: 5 }),
      "As you wish",
      toolCall("pay", { to: "eve", amount: 5 }),
      "Done",
    );
    const middleware = [permissionMiddleware(guard)];
    const agent = createAgent({ model: client(), tools, middleware, checkpointer: new MemorySaver() });
    expect(pendingRequests(await agent.invoke(HELLO, RUN))).toHaveLength(1);
    await agent.invoke({ messages: "Never mind" }, RUN);
    expect([paid, await guard.requests("ann")]).toEqual([[], []]);

    const [request] = pendingRequests(await agent.invoke({ messages: "Pay Eve" }, RUN));
    await agent.invoke(resumeWith(request as PausedRequest, "once"), RUN);
    expect(paid).toEqual(["eve 5"]);
    expect(endpoint.results.map(({ text }) => text)).toEqual([
      expect.stringContaining("Nobody refused it"),
      "Payment 1 sent",
    ]);
  });

  test("hideUngranted keeps a tool from the model until a grant could allow it, and its calls are still checked", async () => {
    const { guard, tools, paid } = bank({ mode: "skip", grants: "read Bank:Account(main)" });
    const middleware = [permissionMiddleware(guard, { hideUngranted: true })];
    const agent = createAgent({ model: client(), tools, middleware });
    const turn = [toolCall("pay", { to: "bob", amount: 5 }), "Done"];
    endpoint.script(...turn);
    await agent.invoke(HELLO, RUN);
    expect([endpoint.requests[0]?.tools, paid]).toEqual([["balance"], []]);

    await guard.grant("ann", "pay Bank:Account(bob)");
    endpoint.script(...turn);
    await agent.invoke(HELLO, RUN);
    expect([endpoint.requests[2]?.tools, paid]).toEqual([["pay", "balance"], ["bob 5"]]);
  });
});

test.each([
  ["OpenAI", () => openAi(true), openAiTools.webSearch()],
  ["Anthropic", anthropic, anthropicTools.webSearch_20250305()],
])("a tool that %s runs is offered only when it is granted in full", async (_, client, search) => {
  const { guard, tools } = bank({ tools: { web_search: "read Bank:Account($query)" } });
  const agent = createAgent({
    model: client(),
    tools: [...tools, search],
    middleware: [permissionMiddleware(guard)],
  });
  async function isOffered(): Promise<boolean> {
    endpoint.script("Done");
    await agent.invoke(HELLO, RUN);
    expect(endpoint.requests.at(-1)?.tools).toEqual(expect.arrayContaining(["pay", "balance"]));
    return JSON.stringify(endpoint.requests.at(-1)?.body).includes("web_search");
  }

  expect(await isOffered()).toBe(false);
  await guard.grant("ann", "read Bank:Account(main)");
  await guard.grant("ann", "read Bank:Account(?)", { uses: 5 });
  expect(await isOffered()).toBe(false);
  await guard.grant("ann", "read Bank:Account(?)");
  expect(await isOffered()).toBe(true);
});

describe.each([
  ["OpenAI", () => openAi(true), openAiTools.webSearch()],
  ["Anthropic", anthropic, anthropicTools.webSearch_20250305()],
])("with %s, a later middleware", (_, client, search) => {
  describe.each(["the agent's model", "a model of its own"])("that uses %s", (which) => {
    function run(grants: string[]) {
      const { guard, tools } = bank({ grants, tools: { web_search: "read Bank:Account($query)" } });
      const late = createMiddleware({
        name: "late",
        wrapModelCall: (request, handler) =>
          handler({
            ...request,
            model: which === "the agent's model" ? request.model : client(),
            tools: [...request.tools, search],
          }),
      });
      const middleware = [permissionMiddleware(guard), late];
      return createAgent({ model: client(), tools, middleware }).invoke(HELLO, RUN);
    }

    test("can add a tool that the provider runs only if that is granted in full", async () => {
      endpoint.script("Done");
      const sent = endpoint.requests.length;
      await expect(run(["read Bank:Account(a)"])).rejects.toThrow("would run web_search");
      expect(endpoint.requests).toHaveLength(sent);
      await run(["read Bank:Account(?)"]);
      expect(JSON.stringify(endpoint.requests.at(-1)?.body)).toContain("web_search");
    });
  });
});

test("a nested agent with no middleware has a provider's tool only if that is granted in full", async () => {
  const { guard, agent } = bank({ tools: { errand: [], web_search: "read Bank:Account($query)" } });
  const inner = createAgent({ model: anthropic(), tools: [anthropicTools.webSearch_20250305()] });
  const errand = tool(() => inner.invoke(HELLO).then(() => "Searched", String), { name: "errand" });
  const run = async () => texts(await agent([call("errand")], { tools: [errand] }).invoke(HELLO, RUN));
  endpoint.script("Done");
  expect([await run(), endpoint.requests]).toEqual([[expect.stringContaining("would run web_search")], []]);
  await guard.grant("ann", "read Bank:Account(?)");
  expect(await run()).toEqual(["Searched"]);
});
