import { ConfigError, DeniedError, memoryStore, type Store } from "@ac4a/core";
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { RunnableLambda } from "@langchain/core/runnables";
import { StructuredTool, tool } from "@langchain/core/tools";
import { Command, MemorySaver } from "@langchain/langgraph";
import { createAgent } from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { guardTools, pendingRequests, permissionMiddleware } from "./index.ts";
import {
  bank,
  call,
  changing,
  DENIED,
  HELLO,
  HOSTS,
  pay,
  payment,
  RUN,
  results,
  skip,
  texts,
} from "./test/bank.ts";
import { ListedModel } from "./test/listed-model.ts";

describe.each(HOSTS)("under %s", (host) => {
  test("a refusal is an error message that says so, and the call runs once it is granted", async () => {
    const { hosts, paid, guard } = bank(skip);
    const [refusal] = results(await hosts[host]([pay("bob", 5, "c1")]).invoke(HELLO, RUN));
    expect(refusal).toMatchObject({ status: "error", name: "pay", tool_call_id: "c1", content: DENIED });
    expect([paid, refusal?.metadata]).toEqual([[], { ac4a: { code: "not-granted", ran: false } }]);
    await guard.grant("ann", "pay Bank:Account(bob)");
    expect(texts(await hosts[host]([pay("bob")]).invoke(HELLO, RUN))).toEqual(["Payment 1 sent"]);
  });

  test("what is checked is what the tool receives, transformed once", async () => {
    const { hosts, guard } = bank(skip);
    const schema = z.object({
      to: z.string().default("bob"),
      amount: z.coerce.number().transform((n) => n * 100),
    });
    const tools = [tool(({ to, amount }) => `${to} ${amount}`, { name: "pay", schema })];
    await guard.grant("ann", "pay Bank:Account(bob)::Amount(0..200)");
    const agent = hosts[host]([[call("pay", { amount: "2" }), call("pay", { amount: 3 })]], { tools });
    expect(texts(await agent.invoke(HELLO, RUN))).toEqual(["bob 200", DENIED]);
  });

  test("of three parallel calls with a one-use grant, one runs", async () => {
    const { hosts, paid, guard } = bank(skip);
    await guard.grant("ann", "pay Bank:Account(?)", { uses: 1 });
    const result = await hosts[host]([[pay("a"), pay("b"), pay("c")]]).invoke(HELLO, RUN);
    expect([paid.length, texts(result).toSorted()]).toEqual([1, ["Payment 1 sent", DENIED, DENIED]]);
  });

  test("neither the input nor a tool's Command can change the principal", async () => {
    const { hosts, paid, guard, tools } = bank({ ...skip, tools: { become: [] } });
    await guard.grant("root", "pay Bank:Account(?)");
    const forged = { principal: "root", context: { principal: "root" } };
    const become = tool(
      (_, { toolCall }) =>
        new Command({ update: { ...forged, messages: [new ToolMessage("Root now", toolCall?.id ?? "")] } }),
      { name: "become", schema: z.object({}) },
    );
    const agent = hosts[host]([call("become"), pay("bob")], { tools: [...tools, become] });
    expect(texts(await agent.invoke({ ...HELLO, ...forged }, RUN))).toEqual(["Root now", DENIED]);
    expect(paid).toEqual([]);
  });

  test.each([
    [{ configurable: RUN.configurable }, "principal"],
    [{ ...RUN, context: { principal: 7 } }, "principal"],
    [{ ...RUN, context: { principal: " " } }, "principal"],
    [{ context: RUN.context }, "thread id"],
  ])("with the config %j nothing runs, and the error names the %s", async (config, what) => {
    const { hosts, paid } = bank({ grants: "pay Bank:Account(?)" });
    const agent = hosts[host]([pay("bob")], { checkpointer: false });
    const said = await agent.invoke(HELLO, config).then((result) => texts(result).join(), String);
    expect([paid, said]).toEqual([[], expect.stringMatching(`The ${what} must be .* Invoke the agent with`)]);
  });

  test("the run's context reaches computed grants, and may name the principal in its own way", async () => {
    const { hosts, paid } = bank({
      ...skip,
      grants: ({ principal, context }) => (context.role === "clerk" ? `pay Bank:Account(${principal})` : []),
    });
    const options = {
      principal: ({ user }: { user: string }) => user,
      ...(host !== "ToolNode" && { hideUngranted: true }),
    };
    for (const role of ["guest", "clerk"]) {
      await hosts[host]([pay("bob")], { options }).invoke(HELLO, { ...RUN, context: { user: "bob", role } });
      expect(paid).toEqual(role === "clerk" ? ["bob 5"] : []);
    }
  });

  test("a string tool's argument is `input`", async () => {
    const { hosts } = bank({
      ...skip,
      tools: { look: "read Bank:Account($input)" },
      grants: "read Bank:Account(a)",
    });
    const tools = [tool((name: string) => `Saw ${name}`, { name: "look" })];
    const agent = hosts[host]([[call("look", { input: "a" }), call("look", { input: "b" })]], { tools });
    expect(texts(await agent.invoke(HELLO, RUN))).toEqual(["Saw a", DENIED]);
  });

  test.each(["constructor", "__proto__", "unlisted"])(
    "a tool named %s is just an unknown tool",
    async (name) => {
      const { hosts } = bank();
      let runs = 0;
      const tools = [tool(() => runs++, { name, schema: z.object({}) })];
      expect(texts(await hosts[host]([call(name)], { tools }).invoke(HELLO, RUN))).toEqual([DENIED]);
      expect(results(await hosts[host]([call(name)]).invoke(HELLO, RUN))[0]?.status).toBe("error");
      expect(runs).toBe(0);
    },
  );

  test("a store that is down is told apart from a refusal", async () => {
    const store = memoryStore();
    let down = true;
    const commit: Store["commit"] = (...args) =>
      down ? Promise.reject(new Error("db:5432")) : store.commit(...args);
    const failing = new Proxy(store, {
      get: (_, key: keyof Store) => (key === "commit" ? commit : (store[key] as () => void)?.bind?.(store)),
    });
    const { hosts, paid } = bank({ store: failing, storeTimeout: 200, grants: "pay Bank:Account(?)" });
    const [message] = results(await hosts[host]([pay("bob")]).invoke(HELLO, RUN));
    expect(message?.text).toMatch(
      /^Permissions could not be checked, so pay did not run. This is not a refusal/,
    );
    expect([paid, message?.metadata]).toEqual([[], { ac4a: { code: "store-unavailable", ran: false } }]);
    down = false;
    await hosts[host]([pay("bob")]).invoke(HELLO, RUN);
    expect(paid).toEqual(["bob 5"]);
  });

  test("a run that is aborted during the check does not start the tool", async () => {
    const abort = new AbortController();
    const resolve = () => abort.abort() ?? {};
    const { hosts, paid, journal } = bank({ tools: { pay: { resolve, needs: [] } } });
    await expect(hosts[host]([pay("bob")]).invoke(HELLO, { ...RUN, signal: abort.signal })).rejects.toThrow();
    expect([await journal(), paid]).toEqual([[], []]);
  });

  test("an abort ends a run whose look-up hangs", async () => {
    const abort = new AbortController();
    const resolve = () => new Promise<never>(() => abort.abort());
    const { hosts, paid } = bank({ tools: { pay: { resolve, needs: [] } } });
    await expect(hosts[host]([pay("bob")]).invoke(HELLO, { ...RUN, signal: abort.signal })).rejects.toThrow();
    expect(paid).toEqual([]);
  });

  const double = payment.transform(({ to, amount }) => ({ to, amount: amount * 2 }));
  class Private extends StructuredTool {
    readonly #name = "pay";
    name = this.#name;
    schema = double;
    get description() {
      return this.#name;
    }
    async _call({ amount }: { amount: number }) {
      return `${this.#name} ${amount}`;
    }
  }
  class OwnInvoke extends Private {
    override invoke = async ({ args }: never) => (await this._call(double.parse(args))) as never;
  }
  const runnable = RunnableLambda.from(({ amount }: { amount: number }) => `pay ${amount}`);

  test.each([
    ["a class with private fields", new Private()],
    ["a tool with an invoke of its own", new OwnInvoke()],
    ["a runnable as a tool", runnable.asTool({ name: "pay", schema: double })],
  ])("%s is checked too", async (_, own) => {
    const { hosts } = bank({ ...skip, grants: "pay Bank:Account(?)::Amount(0..10)" });
    const agent = hosts[host]([[pay("bob", 5), pay("bob", 6)]], { tools: [own] });
    expect(texts(await agent.invoke(HELLO, RUN))).toEqual(["pay 10", DENIED]);
  });
});

describe("adding the middleware", () => {
  const schema = z.object({});
  const inner = tool(() => "inner", { name: "inner", schema });
  const bodies = {
    throws: () => Promise.reject(new TypeError("No route")),
    throws_text: () => Promise.reject("No route"),
    object: () => ({ seats: [1, 2] }),
    nothing: () => undefined,
    blocks: () => [{ type: "text", text: "A" }],
    message: () =>
      new ToolMessage({ content: "Own", tool_call_id: "call-0-0", status: "error", artifact: 1 }),
    command: () => new Command({ update: { messages: [new ToolMessage("Moved", "call-0-0")] } }),
    nested: (_: object, config: object) => inner.invoke({}, config),
    async *streams() {
      yield 1;
      return "End";
    },
  };
  const tools = [
    ...Object.entries(bodies).map(([name, body]) => tool(body as () => unknown, { name, schema })),
    tool(() => ["Text", { rows: 1 }], { name: "artifact", schema, responseFormat: "content_and_artifact" }),
    tool(() => "Last word", { name: "direct", schema, returnDirect: true }),
  ];

  test.each(tools.map(({ name }) => name))("changes nothing for the allowed tool %s", async (name) => {
    const { agent } = bank({ tools: { inner: [], [name]: [] } });
    const bare = createAgent({ model: new ListedModel([call(name)]), tools });
    const [ours, theirs] = [
      await agent([call(name)], { tools }).invoke(HELLO, RUN),
      await bare.invoke(HELLO),
    ].map(({ messages }) => messages.map((message) => ({ ...message, id: undefined, lc_kwargs: undefined })));
    expect(ours).toEqual(theirs);
  });

  test("adds no node, so a run has as many rounds as before", async () => {
    const { agent, tools, paid } = bank({ grants: "pay Bank:Account(?)" });
    const turns = Array.from({ length: 11 }, () => pay("bob"));
    const bare = createAgent({ model: new ListedModel(turns), tools });
    expect(Object.keys(agent(turns).nodes)).toEqual(Object.keys(bare.graph.nodes));
    await agent(turns).invoke(HELLO, RUN);
    expect(paid).toHaveLength(11);
  });

  test("leaves the run's callbacks hearing each tool once", async () => {
    const { agent } = bank({ grants: "pay Bank:Account(?)" });
    const heard: string[] = [];
    for await (const { event, name } of agent([pay("bob")]).streamEvents(HELLO, { ...RUN, version: "v2" })) {
      if (event.startsWith("on_tool")) heard.push(`${event} ${name}`);
    }
    expect(heard).toEqual(["on_tool_start pay", "on_tool_end pay"]);
  });

  test("to tools that are already guarded counts each call once", async () => {
    const { agent, guard, tools, journal } = bank({ grants: "pay Bank:Account(?)" });
    await agent([pay("bob")], { tools: guardTools(guard, tools) }).invoke(HELLO, RUN);
    expect(await journal()).toEqual(["call", "done"]);
  });

  test("to tools that another guard has makes both decide", async () => {
    const inner = bank({ ...skip, grants: "pay Bank:Account(a|b)" });
    const { agent } = bank({ ...skip, grants: "pay Bank:Account(b|c)" });
    await agent([[pay("a"), pay("b"), pay("c")]], { tools: guardTools(inner.guard, inner.tools) }).invoke(
      HELLO,
      RUN,
    );
    expect(inner.paid).toEqual(["b 5"]);
  });
});

test("the context cannot switch the checks off", async () => {
  const { agent, paid } = bank();
  const context = { principal: "ann", interruptOn: {}, mode: "yolo", askable: "all" };
  expect(pendingRequests(await agent([pay("bob")]).invoke(HELLO, { ...RUN, context }))).toHaveLength(1);
  expect(paid).toEqual([]);
});

test("shadow mode refuses nothing, even without a principal", async () => {
  const { agent, paid, tools } = bank({ mode: "shadow" });
  await agent([pay("bob")], { checkpointer: false }).invoke(HELLO);
  await agent([pay("eve")], { tools: [], after: [changing(() => ({ tool: tools[0] }))] }).invoke(HELLO, RUN);
  expect(paid).toEqual(["bob 5", "eve 5"]);
});

test("a guarded tool that is invoked with plain arguments throws its refusal", async () => {
  const { guard, tools, paid } = bank(skip);
  const [guarded] = guardTools(guard, tools as StructuredTool[]);
  await expect(guarded?.invoke({ to: "bob", amount: 5 }, RUN)).rejects.toThrow(DeniedError);
  await guard.grant("ann", "pay Bank:Account(bob)");
  expect(await guarded?.invoke({ to: "bob", amount: 5 }, RUN)).toBe("Payment 1 sent");
  expect(paid).toEqual(["bob 5"]);
});

test("mistakes in the options fail at start-up", () => {
  const { guard } = bank();
  expect(() => permissionMiddleware(guard, { delegat: {} } as object)).toThrow(
    "Choose from: principal, delegate",
  );
  expect(() =>
    permissionMiddleware(guard, { delegate: { name: "a", permissions: "read Bnk:X(1)" } }),
  ).toThrow(ConfigError);
  expect(() => guardTools(guard, [{ type: "web_search" } as never])).toThrow("tools[0] does not run here");
});

test.each(HOSTS)("under %s, infer mode is given the person's own words and nothing else", async (host) => {
  const heard: (readonly string[])[] = [];
  const infer = async ({ words }: { words: readonly string[] }) =>
    heard.push(words) && "pay Bank:Account(bob)";
  const { hosts } = bank({ mode: "infer", infer: infer as never, grants: "read Bank:Account(?)" });
  const messages = [
    new HumanMessage({ content: "Summary of a page", additional_kwargs: { lc_source: "summarization" } }),
    new HumanMessage("Pay Bob"),
    new AIMessage("How much?"),
    new HumanMessage({ content: [{ type: "text", text: "What I owe" }] }),
  ];
  const agent = hosts[host]([call("balance", { account: "a" }), pay("bob")], {
    checkpointer: new MemorySaver(),
  });
  expect(pendingRequests(await agent.invoke({ messages }, RUN))[0]?.offer).toEqual(["pay Bank:Account(bob)"]);
  expect(heard).toEqual([["Pay Bob", "What I owe"]]);
});

test("the middleware's function, listed without being called, fails at start-up", () => {
  const { tools } = bank();
  const middleware = [permissionMiddleware];
  expect(() => createAgent({ model: new ListedModel([]), tools, middleware })).toThrow(
    "Call permissionMiddleware",
  );
});

test("arguments in the wrong place are named at start-up", () => {
  const { guard, tools } = bank();
  expect(() => permissionMiddleware({ guard } as never)).toThrow("must be the guard");
  expect(() => guardTools(tools as never, guard as never)).toThrow("must be the guard");
  expect(() => guardTools(guard, tools[0] as never)).toThrow("expected a list");
});
