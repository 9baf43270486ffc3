import { createGuard, type GuardOptions, memoryStore } from "@ac4a/core";
import { mockNetwork, scriptedModel, toolCall } from "@ac4a/testing";
import { withPermissions } from "@ac4a/vercel-ai";
import { createOpenAI } from "@ai-sdk/openai";
import { Command, interrupt } from "@langchain/langgraph";
import { stepCountIs, streamText, tool } from "ai";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { langChain } from "../agents/langchain.ts";
import { stage, VARIANTS, variantsOf } from "../agents/test/stage.ts";
import { plainTool } from "../agents/tools.ts";
import { MCP_AGENTS } from "./test/mcp.ts";
import { shopChat, shopGuard } from "./test/set-up.ts";
import { refund, Shop } from "./test/shop.ts";

const REFUNDS = "refund Shop:Customer(ann)";
const ORDERS = "read Shop:Customer(ann)";
const search = { needs: [], each: "read Shop:Customer($customer)" };

function guardOf(options: Partial<GuardOptions>) {
  return createGuard({ apps: [Shop], store: memoryStore(), tools: {}, ...options } as never);
}

/** A tool that keeps the arguments of each call that gets past `first`. */
function recorder(schema: z.ZodObject = z.object({}), first = () => {}) {
  const ran: unknown[] = [];
  const pay = plainTool("Pays", schema, async (args) => {
    first();
    return ran.push(args);
  });
  return { ran, tools: { pay } };
}

describe.each(VARIANTS)("$name", (variant) => {
  test("with the store down, a shadow guard runs nothing for a principal who is enforced", async () => {
    const store = memoryStore();
    const { model, chat, open, guard, refunds } = shopChat(variant, { store, mode: "shadow" });
    await guard.setMode("ann", "skip");
    const { commit } = store;
    store.commit = () => Promise.reject(new Error("down"));
    model.script(refund("A1", 10), "Sorry.");
    await chat.say("Refund A1.").catch(() => {});
    expect(refunds).toEqual([]);

    store.commit = commit;
    await guard.grant("ann", REFUNDS);
    model.script(refund("A1", 20), "Done.");
    await open({ thread: "chat-2" }).say("Refund A1.");
    expect(refunds).toEqual([{ order: "A1", amount: 20 }]);
  });

  test.each([undefined, z.object({ id: z.string() })])(
    "a field that the look-up missed is not taken from the model (%#)",
    async (input) => {
      const resolve = ({ id }: { id: string }) => (id === "A1" ? { order: { customer: "ann" } } : {});
      const pay = { input, resolve, needs: "refund Shop:Customer($order.customer)" };
      const { ran, tools } = recorder(
        z.object({ id: z.string(), order: z.object({ customer: z.string() }) }),
      );
      const { model, chat } = stage(variant, guardOf({ grants: REFUNDS, tools: { pay } }), tools, []);
      const order = { customer: "ann" };
      model.script(toolCall("pay", { id: "B1", order }), toolCall("pay", { id: "A1", order }), "Done.");
      await chat.say("Refund both.");
      expect(ran).toEqual([{ id: "A1", order }]);
    },
  );

  test("a manager who narrows a payment has not approved it", async () => {
    const policy = "rule large by manager: ask call refund(amount: $x) where $x > 100";
    const { model, chat, guard, refunds } = shopChat(variant, { policy });
    const by = { id: "maria", roles: ["manager"] };
    const latest = async () => (await guard.requests("ann")).at(-1)?.id ?? "";
    model.script(refund("A1", 900), "Please wait.");
    await chat.say("Refund A1.");
    await guard.answer("ann", await latest(), { grant: `${REFUNDS}::Amount(..100)` }, { by });
    await guard.grant("ann", REFUNDS);
    model.script(refund("A1", 900), refund("A1", 100), "Only 100.");
    await chat.say("Try again.");
    expect(refunds).toEqual([{ order: "A1", amount: 100 }]);
  });

  test.each(["ends", "hangs"])("a call aborted in a look-up that %s does not start", async (how) => {
    const controller = new AbortController();
    async function resolve() {
      if (controller.signal.aborted) return {};
      controller.abort();
      return how === "ends" ? {} : new Promise<never>(() => {});
    }
    const { ran, tools } = recorder(z.object({ id: z.number() }));
    const { model, open } = stage(variant, guardOf({ tools: { pay: { needs: [], resolve } } }), tools, []);
    model.script(toolCall("pay", { id: 1 }));
    await expect(open({ signal: controller.signal }).say("Pay.")).rejects.toThrow(/abort/i);
    model.script(toolCall("pay", { id: 2 }), "Done.");
    await open({ thread: "chat-2" }).say("Pay.");
    expect(ran).toEqual([{ id: 2 }]);
  });

  test("what a chat has seen still counts after another server erases its principal", async () => {
    const policy = `rule quiet per thread: forbid call refund when seen ${ORDERS}`;
    const options = { store: memoryStore(), grants: [ORDERS, REFUNDS], policy };
    const { model, chat, open, refunds } = shopChat(variant, options);
    model.script(toolCall("list_orders"), "Listed.");
    await chat.say("List my orders.");
    await shopGuard(options).erase("ann");
    model.script(refund("A1", 10), "No.", refund("A1", 20), "Done.");
    await chat.say("Refund A1.");
    await open({ thread: "chat-2" }).say("Refund A1.");
    expect(refunds).toEqual([{ order: "A1", amount: 20 }]);
  });

  test("items are shown however many before them clash with a count", async () => {
    const policy =
      "rule once per thread: forbid read Shop:Customer($c) when count read Shop:Customer($c) > 1";
    const guard = guardOf({ policy, grants: "read Shop:Customer(?)", tools: { search } });
    const rows = Array.from({ length: 80 }, (_, at) => ({ customer: `c${Math.floor(at / 2)}` }));
    const tools = { search: plainTool("Searches", z.object({}), async () => rows) };
    const { model, chat, told } = stage(variant, guard, tools, []);
    model.script(toolCall("search"), "Done.");
    await chat.say("Search.");
    expect(told()?.match(/c\d+/g)).toEqual(Array.from({ length: 40 }, (_, at) => `c${at}`));
  });
});

// The AI SDK's tools cannot pause themselves.
describe.each(variantsOf(langChain))("$name: a tool that has paused itself", (variant) => {
  test.each([
    ["nothing has changed", 1],
    ["a rule has come to apply", 0],
    ["its grant is revoked", 0],
  ])("when %s, has %i effects", async (change, effects) => {
    const policy = "event alarm\nrule stop per thread: forbid call pay when seen alarm";
    const guard = guardOf({ policy, mode: "skip", tools: { pay: REFUNDS } });
    const { ran, tools } = recorder(undefined, () => interrupt("Sure?"));
    const { model, chat } = stage(variant, guard, tools, []);
    const grant = await guard.grant("ann", REFUNDS);
    model.script(toolCall("pay"), "Finished.");
    await chat.say("Pay.");
    if (change.includes("rule")) await guard.thread("ann", "chat-1").emit("alarm");
    if (change.includes("grant")) await guard.revoke("ann", grant.id);
    expect(await chat.send(new Command({ resume: "yes" }))).toMatchObject({ text: "Finished." });
    expect(ran).toHaveLength(effects);
  });
});

function modelThatSearches() {
  const model = scriptedModel([toolCall("search"), "Done."]);
  onTestFinished(mockNetwork(model).close);
  return model;
}

describe.each(Object.entries(MCP_AGENTS))("%s: an MCP result", (framework, run) => {
  const rows = [{ customer: "ann" }, { customer: "bob" }];
  const text = (data: unknown) => ({ type: "text", text: JSON.stringify(data) });

  const shapes: [string, object][] = [
    ["that is an error", { content: [text(rows)], isError: true }],
    ["with a block for each item", { content: rows.map(text) }],
    [
      "with structured content",
      { content: [{ type: "text", text: "Found bob" }], structuredContent: { rows } },
    ],
  ];
  // LangChain's client keeps embedded resources from the model.
  if (framework === "AI SDK") {
    const resource = { uri: "shop://all", text: JSON.stringify(rows) };
    shapes.push(["with an embedded resource", { content: [{ type: "resource", resource }] }]);
  }

  test.each(shapes)("%s is filtered, and counts against rules", async (_, result) => {
    const policy = `rule quiet per thread: forbid call pay when seen ${ORDERS}`;
    const guard = guardOf({ policy, grants: ORDERS, tools: { search, pay: [] } });
    const mayPay = async () => (await guard.thread("ann", "chat-1").check("pay", {})).allowed;
    const model = modelThatSearches();
    expect(await mayPay()).toBe(true);
    await run(guard, model.url, result);
    expect(model.results[0]?.text).toMatch(/ann.*1 item was withheld/s);
    expect(model.results[0]?.text).not.toContain("bob");
    expect(await mayPay()).toBe(false);
  });
});

// LangChain's tools give one result.
test.each([
  [2, true],
  [3, false],
])("AI SDK: a stream that grows to %i items counts each once", async (last, allowed) => {
  const policy =
    "rule cap per thread: forbid call pay when sum $x of done call search -> ([*].total: $x) > 10";
  const thread = guardOf({ policy, grants: ORDERS, tools: { search, pay: [] } }).thread("ann", "chat-1");
  const growing = tool({
    inputSchema: z.object({}),
    async *execute() {
      for (const length of [1, 2, last]) yield Array(length).fill({ customer: "ann", total: 5 });
    },
  });
  await streamText({
    model: createOpenAI({ baseURL: modelThatSearches().url, apiKey: "none" })("gpt-4.1"),
    prompt: "Search.",
    stopWhen: stepCountIs(2),
    ...withPermissions(thread, { tools: { search: growing } }),
  }).consumeStream();
  expect((await thread.check("pay", {})).allowed).toBe(allowed);
});
