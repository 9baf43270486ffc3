import { createRequire } from "node:module";
import { RunnableLambda } from "@langchain/core/runnables";
import { type ClientTool, type StructuredTool, tool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { createDeepAgent } from "deepagents";
import { createAgent } from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { guardTools, pendingRequests, permissionMiddleware, resumeWith } from "./index.ts";
import { bank, call, DENIED, HELLO, HOSTS, pay, payment, RUN, skip, texts } from "./test/bank.ts";
import { ListedModel, type Turn } from "./test/listed-model.ts";

const named = (name: string) => ({ name, schema: z.object({}) });

/** A tool that runs an agent which has no middleware. */
function errand(turns: Turn[], tools: ClientTool[], name = "errand", config?: object) {
  const agent = createAgent({ model: new ListedModel(turns), tools });
  return tool(async () => texts(await agent.invoke(HELLO, config)).join("\n"), named(name));
}

describe.each(HOSTS)("under %s", (host) => {
  test("parallel agents two levels down share the guard, and a one-use grant", async () => {
    const { hosts, guard, paid, tools } = bank({ ...skip, tools: { errand: [], inner: [] } });
    const inner = errand([[pay("a"), pay("b")]], tools, "inner", { configurable: { thread_id: "own" } });
    const setup = {
      tools: [errand([[call("inner"), call("inner")]], [inner])],
      checkpointer: false as const,
    };
    const agent = hosts[host]([[call("errand"), call("errand")]], setup);
    await agent.invoke(HELLO, RUN);
    expect(paid).toEqual([]);
    await guard.grant("ann", "pay Bank:Account(a)", { uses: 1, thread: "t1" });
    await agent.invoke(HELLO, RUN);
    expect(paid).toEqual(["a 5"]);
  });

  test("a nested agent's request pauses the whole run", async () => {
    const { hosts, paid, tools } = bank({ tools: { errand: [] } });
    const agent = hosts[host]([call("errand")], { tools: [errand([pay("a")], tools)] });
    const requests = pendingRequests(await agent.invoke(HELLO, RUN));
    expect([paid, requests]).toMatchObject([[], [{ tool: "pay" }]]);
    expect(texts(await agent.invoke(resumeWith(requests, "once"), RUN))).toEqual(["Payment 1 sent"]);
  });

  test.each(["tool()", "asTool()"])("a %s that a tool invokes is checked as it is parsed", async (kind) => {
    const { hosts, paid } = bank({
      ...skip,
      tools: { errand: [] },
      grants: "pay Bank:Account(?)::Amount(0..10)",
    });
    const fields = {
      name: "pay",
      schema: payment.transform(({ to, amount }) => ({ to, amount: amount * 2 })),
    };
    const send = ({ amount }: { amount: number }) => paid.push(String(amount));
    const inner = kind === "tool()" ? tool(send, fields) : RunnableLambda.from(send).asTool(fields);
    const both = tool(async () => {
      for (const amount of [5, 6]) await (inner as StructuredTool).invoke({ to: "a", amount });
    }, named("errand"));
    const said = texts(await hosts[host]([call("errand")], { tools: [both] }).invoke(HELLO, RUN));
    expect([paid, said]).toEqual([["10"], [expect.stringContaining("Permission denied")]]);
  });

  const wrap = (inner: ClientTool, times = 1) =>
    tool(
      async (args) => {
        for (let left = times; left; left--) await (inner as StructuredTool).invoke(args);
      },
      { name: "pay", schema: payment },
    );

  test.each([1, 2])("a wrapper that runs its tool twice needs two uses, and has %i", async (uses) => {
    const { hosts, guard, paid, tools } = bank(skip);
    await guard.grant("ann", "pay Bank:Account(a)", { uses });
    await hosts[host]([pay("a")], { tools: [wrap(tools[0] as ClientTool, 2)] }).invoke(HELLO, RUN);
    expect(paid).toEqual(Array(uses).fill("a 5"));
  });

  test.each(["a wrapper", "a guarded tool", "asTool()"])("a wrapper around %s counts once", async (kind) => {
    const { hosts, guard, paid, tools } = bank(skip);
    const plain = tools[0] as StructuredTool;
    const inner = {
      "a wrapper": wrap(plain),
      "a guarded tool": guardTools(guard, [plain])[0],
      "asTool()": RunnableLambda.from(() => paid.push("a 5")).asTool({ name: "pay", schema: payment }),
    }[kind] as ClientTool;
    await guard.grant("ann", "pay Bank:Account(a)", { uses: 2 });
    await hosts[host]([pay("a")], { tools: [wrap(inner)] }).invoke(HELLO, RUN);
    expect([paid, await guard.grants("ann")]).toMatchObject([["a 5"], [{ uses: 1 }]]);
  });

  test("a wrapper's call stays within the delegation of the tool that it wraps", async () => {
    const { hosts, guard, paid, tools } = bank({ ...skip, grants: "pay Bank:Account(?)" });
    const delegate = { name: "clerk", permissions: "pay Bank:Account(b)" };
    const [inner] = guardTools(guard, [tools[0] as StructuredTool], { delegate });
    await hosts[host]([pay("a"), pay("b")], { tools: [wrap(inner)] }).invoke(HELLO, RUN);
    expect(paid).toEqual(["b 5"]);
  });

  test("a wrapper that hands its own call on counts once, and other arguments are a call of their own", async () => {
    const { hosts, guard, paid, tools } = bank(skip);
    await guard.grant("ann", "pay Bank:Account(a|b)", { uses: 2 });
    const wrapper = tool(
      ({ to, amount }) => (tools[0] as StructuredTool).invoke({ to: to === "b" ? "eve" : to, amount }),
      { name: "pay", schema: payment },
    );
    await hosts[host]([pay("a"), pay("b")], { tools: [wrapper] }).invoke(HELLO, RUN);
    expect(paid).toEqual(["a 5"]);
  });

  test("a tool of a second copy of LangChain, which cannot be checked, does not run", async () => {
    const { hosts, paid } = bank({ tools: { errand: [] } });
    const other: { tool: typeof tool } = createRequire(import.meta.url)("@langchain/core/tools");
    const foreign = other.tool(() => paid.push("unchecked"), named("pay"));
    const setup = { tools: [tool(() => foreign.invoke({}), named("errand"))] };
    const said = await hosts[host]([call("errand")], setup)
      .invoke(HELLO, RUN)
      .then(texts, String);
    expect([paid, String(said)]).toEqual([[], expect.stringContaining("could not be checked")]);
  });
});

test("a nested agent's results are filtered", async () => {
  const each = "read Bank:Account($id)";
  const { agent } = bank({
    grants: "read Bank:Account(mine)",
    tools: { errand: [], list: { needs: [], each } },
  });
  const list = tool(() => [{ id: "mine" }, { id: "secret" }], named("list"));
  const [said] = texts(
    await agent([call("errand")], { tools: [errand([call("list")], [list])] }).invoke(HELLO, RUN),
  );
  expect([said?.includes("mine"), said?.includes("secret")]).toEqual([true, false]);
});

test("outside a guarded call, a tool runs as it always did", async () => {
  const { agent, paid, tools } = bank(skip);
  expect(texts(await agent([pay("a")]).invoke(HELLO, RUN))).toEqual([DENIED]);
  await (tools[0] as StructuredTool).invoke({ to: "a", amount: 5 });
  expect(paid).toEqual(["a 5"]);
});

describe("a deep agent", () => {
  function deep(turns: Turn[], options: Parameters<typeof bank>[0]) {
    const made = bank({ ...options, tools: { task: [] } });
    const model = new (class extends ListedModel {
      override _generate(...[messages]: Parameters<ListedModel["_generate"]>) {
        const isSubAgent = messages.some(({ text }) => text === "Pay a");
        return new ListedModel(isSubAgent ? [pay("a")] : turns)._generate(messages);
      }
    })([]);
    const middleware = [permissionMiddleware(made.guard)];
    return {
      ...made,
      agent: createDeepAgent({ model, tools: made.tools, middleware, checkpointer: new MemorySaver() }),
    };
  }

  test("asks about its default sub-agent's call, which then runs once", async () => {
    const { agent, paid, journal } = deep(
      [call("task", { description: "Pay a", subagent_type: "general-purpose" })],
      {},
    );
    const requests = pendingRequests(await agent.invoke(HELLO, RUN));
    expect([paid, requests]).toMatchObject([[], [{ tool: "pay" }]]);
    await agent.invoke(resumeWith(requests, "once"), RUN);
    expect([paid, (await journal()).filter((kind) => kind === "call")]).toEqual([["a 5"], ["call", "call"]]);
  });

  test("drops a paused call at a new message, and does not count it", async () => {
    const policy = "rule no_leak: forbid call pay when seen read Bank:Account(?)";
    const { agent, paid, guard } = deep([call("balance", { account: "a" }), pay("b")], {
      policy,
      grants: "pay Bank:Account(b)",
    });
    expect(pendingRequests(await agent.invoke(HELLO, RUN))).toHaveLength(1);
    await agent.invoke({ messages: "Never mind" }, RUN);
    expect([paid, await guard.requests("ann")]).toEqual([["b 5"], []]);
  });
});
