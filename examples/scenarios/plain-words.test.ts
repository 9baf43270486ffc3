import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { calendarApp } from "@ac4a/apps";
import { createGuard, type GuardOptions, memoryStore } from "@ac4a/core";
import { inferWith } from "@ac4a/core/infer";
import { structuredModel as fromLangChain } from "@ac4a/langchain";
import { fakeClock, mockNetwork, type Step, scriptedModel } from "@ac4a/testing";
import { structuredModel as fromAiSdk } from "@ac4a/vercel-ai";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
import { describe, expect, onTestFinished, test } from "vitest";

const Calendar = calendarApp({ timeZone: "Asia/Tokyo" });
const WORDS = "Let it see my July calendar.";
const JULY = "read Calendar:Year(2026)::Month(7)";
const propose = (permission: string, because = "see my July calendar") => ({
  json: { permissions: [{ because, permission }] },
});

const apiKey = "none";
const clients = {
  "LangChain, OpenAI": (baseURL: string) =>
    fromLangChain(new ChatOpenAI({ model: "gpt-5", apiKey, maxRetries: 0, configuration: { baseURL } })),
  "LangChain, Anthropic": (anthropicApiUrl: string) =>
    fromLangChain(new ChatAnthropic({ model: "claude-sonnet-4-5", apiKey, maxRetries: 0, anthropicApiUrl })),
  "AI SDK, OpenAI": (baseURL: string) => fromAiSdk(createOpenAI({ baseURL, apiKey })("gpt-5")),
  "AI SDK, Anthropic": (baseURL: string) =>
    fromAiSdk(createAnthropic({ baseURL, apiKey })("claude-sonnet-4-5")),
};

describe.each(Object.entries(clients))("%s", (_, connect) => {
  function setUp(script: Step[], options: Partial<GuardOptions> = {}) {
    const model = scriptedModel(script);
    onTestFinished(mockNetwork(model).close);
    const guard = createGuard({
      apps: [Calendar],
      store: memoryStore(),
      tools: { list: ({ from, to }) => Calendar.read.between(from, to) },
      mode: "infer",
      infer: inferWith(connect(model.url), { timeZone: "Asia/Tokyo" }),
      clock: fakeClock("2026-06-01T20:00Z"),
      askable: "all",
      ...options,
    });
    const thread = guard.thread("ann", "t");
    const args = { from: "2026-07-03", to: "2026-07-03", note: "from a tool's output" };
    const ask = async () => (await thread.ask("list", args, { pause: "1", words: () => [WORDS] })).request;
    const sent = (at: number) => JSON.stringify(model.requests[at]?.body);
    return { guard, thread, ask, sent, model };
  }

  test("words become a proposal, which is stored exactly as shown and only once approved", async () => {
    const { guard, thread, ask, sent } = setUp([propose("Read calendar:Year(2026)::Month(July)")]);
    const request = await ask();
    expect(request?.offer).toEqual([JULY]);
    for (const told of [WORDS, "2 June 2026", "Asia/Tokyo", "Month"]) expect(sent(0)).toContain(told);
    expect(sent(0)).not.toMatch(/tool's output|2026-07-03/);
    const month = { from: "2026-07-01", to: "2026-07-31" };
    expect((await thread.check("list", month)).allowed).toBe(false);
    await guard.answer("ann", request?.id ?? "", "always");
    expect(await guard.grants("ann")).toMatchObject([{ permission: JULY }]);
    expect((await thread.check("list", month)).allowed).toBe(true);
  });

  test.each<[string, Step, string]>([
    ["no JSON", "Sure!", "Expected JSON"],
    ["the wrong shape", { json: { permissions: "all" } }, "Expected JSON"],
    ["an unknown node", propose("read Calendar:Week(27)"), "Choose from: Year"],
    ["everything", propose("read Calendar:Year(?)"), "covers everything"],
    ["what nobody asked for", propose("write Calendar:Year(2026)", "edit it too"), "not the person's words"],
  ])("a proposal of %s is sent back with the reason", async (_, first, reason) => {
    const { guard, sent } = setUp([first, propose(JULY)]);
    expect((await guard.propose("ann", WORDS)).map(String)).toEqual([JULY]);
    expect(sent(1)).toContain(reason);
  });

  test("if the model never gets it right, the person is asked for what is missing alone", async () => {
    const { ask, model } = setUp(["No.", "No.", "No.", propose(JULY)]);
    expect((await ask())?.offer).toEqual([`${JULY}::Day(3)`]);
    expect(model.remaining).toBe(1);
  });

  test("limits are proposed too, and what has one is never offered for good", async () => {
    const because = "see my July calendar";
    const create = JULY.replace("read", "create");
    const permissions = [
      { because, permission: JULY, uses: "", expiresIn: "1h" },
      { because, permission: create, uses: "1", expiresIn: "" },
    ];
    const { guard, ask } = setUp(Array(3).fill({ json: { permissions } }));
    const grants = await guard.proposeGrants("ann", WORDS);
    expect(grants.map((each) => ({ ...each, permissions: String(each.permissions) }))).toEqual([
      { permissions: JULY, expiresIn: "1h" },
      { permissions: create, uses: 1 },
    ]);
    expect(await guard.propose("ann", WORDS)).toEqual([]);
    expect((await ask())?.offer).toEqual([`${JULY}::Day(3)`]);
  });

  /** A provider on loopback. `dropped` settles when a client hangs up. */
  async function provider(respond: (response: ServerResponse) => void, options: Partial<GuardOptions> = {}) {
    const [asked, dropped] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const server = createServer((_, response) => {
      asked.resolve();
      respond(response.on("close", dropped.resolve));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const infer = inferWith(connect(`http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`));
    const tools = { list: `${JULY}::Day(3)` };
    const guard = createGuard({
      apps: [Calendar],
      store: memoryStore(),
      mode: "infer",
      ...options,
      tools,
      infer,
    });
    const ask = () => guard.thread("ann", "t").ask("list", {}, { pause: "1", words: () => [WORDS] });
    return { guard, ask, asked: asked.promise, dropped: dropped.promise };
  }

  test("a model that hangs is given up on, and the person is asked all the same", async () => {
    const { guard, ask } = await provider(() => {}, { inferTimeout: "100ms" });
    await expect(guard.propose("ann", WORDS)).rejects.toThrow("The model did not answer within 100ms.");
    expect((await ask()).request?.offer).toEqual([`${JULY}::Day(3)`]);
  });

  test("cancelling hangs up on the provider", async () => {
    const { guard, asked, dropped } = await provider(() => {});
    const cancel = new AbortController();
    void asked.then(() => cancel.abort(new Error("Never mind.")));
    await expect(guard.propose("ann", WORDS, { signal: cancel.signal })).rejects.toThrow("Never mind.");
    await dropped;
  });

  test.each([
    [401, "did not accept the API key"],
    [429, "says that a rate limit or quota is used up"],
    [503, "is failing"],
  ])("a provider's status %i is named, without its message", async (status, cause) => {
    const { guard } = await provider((response) =>
      response
        .writeHead(status, { "content-type": "application/json", "retry-after-ms": "1" })
        .end(JSON.stringify({ type: "error", error: { type: "error", message: "The key sk-secret" } })),
    );
    await expect(guard.propose("ann", WORDS)).rejects.toMatchObject({
      code: "model-unavailable",
      message: `The model's provider ${cause} (status ${status}).`,
    });
  });

  test("the person in the chat is not offered more than is theirs to approve", async () => {
    const { ask } = setUp([propose("read Calendar:Year(2026)")], { askable: JULY });
    expect(await ask()).toMatchObject({ audience: "chat", offer: [`${JULY}::Day(3)`] });
  });
});
