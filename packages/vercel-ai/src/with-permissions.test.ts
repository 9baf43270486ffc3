import { byName, ConfigError } from "@ac4a/core";
import { toolCall } from "@ac4a/testing";
import { jsonSchema, type ToolSet, tool } from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { answerMessage, pendingRequests, withPermissions } from "./index.ts";
import { failingStore, RUNNERS, shop } from "./test/shop.ts";

const denied = expect.stringContaining("Permission denied");

describe.each(RUNNERS)("%s", (runner) => {
  test("a granted call runs, and the model is told what another one lacks", async () => {
    const { guard, script, run, effects, told } = shop({ mode: "skip" }, runner);
    await guard.grant("ann", "read Shop:Order(a)");
    script.script([toolCall("read_order", { id: "a" }), toolCall("read_order", { id: "b" })], "Done.");
    await run("Go");
    expect(effects).toEqual(["read a"]);
    expect(told().sort()).toEqual([
      expect.stringMatching(/^Permission denied.*read Shop:Order\(b\)/),
      "did read a",
    ]);
  });

  test("a call pauses for the person, and runs once when they approve", async () => {
    const { guard, script, run, effects, told } = shop({}, runner);
    script.script(toolCall("refund", { id: "a" }), "Done.");
    const paused = await run("Go");
    const requests = pendingRequests(paused);
    expect(requests).toMatchObject([
      { tool: "refund", args: { id: "a", amount: 10 }, missing: ["refund Shop:Order(a)::Amount(10)"] },
    ]);
    expect((await guard.requests("ann")).map(({ id }) => id)).toEqual([requests[0]?.id]);
    expect(effects).toEqual([]);

    const finished = await run([...paused, answerMessage(requests, "once")]);
    expect(effects).toEqual(["refund a 10"]);
    expect(told()).toEqual(["did refund a 10"]);
    expect([pendingRequests(finished), await guard.requests("ann"), await guard.grants("ann")]).toEqual([
      [],
      [],
      [],
    ]);
  });

  test("of three parallel calls on a one-use grant, one runs and all get a result", async () => {
    const { guard, script, run, effects, told } = shop({}, runner);
    await guard.grant("ann", "refund Shop:Order(?)", { uses: 1 });
    script.script(
      ["a", "b", "c"].map((id) => toolCall("refund", { id })),
      "Done.",
    );
    await run("Go");
    expect(effects).toEqual(["refund a 10"]);
    expect(told()).toEqual(["did refund a 10", denied, denied]);
  });

  test("a call that is not the person's to approve waits for an operator", async () => {
    const { guard, script, run, effects, told } = shop({ askable: [] }, runner);
    script.script(toolCall("refund", { id: "a" }), "I asked.", toolCall("refund", { id: "a" }), "Done.");
    const history = await run("Go");
    expect([pendingRequests(history), effects]).toEqual([[], []]);
    expect(told()).toEqual([expect.stringContaining("waiting for an operator")]);

    const [request] = await guard.requests("ann");
    await guard.answer("ann", request?.id ?? "", "once");
    await run([...history, { role: "user", content: "Again" }]);
    expect(effects).toEqual(["refund a 10"]);
  });

  test("input that is changed after approval is checked as the tool gets it", async () => {
    const { guard, script, run, effects, told } = shop({ mode: "skip" }, runner);
    await guard.grant("ann", "read Shop:Order(a|c)");
    for (const id of ["b", "c"]) {
      script.script(toolCall("read_order", { id: "a" }), "Done.");
      await run("Go", {
        also: { onToolExecutionStart: ({ toolCall }) => void Object.assign(toolCall.input, { id }) },
      });
      expect(told()).toEqual([id === "b" ? denied : "did read c"]);
    }
    expect(effects).toEqual(["read c"]);
  });

  test.each(["constructor", "__proto__", "unlisted"])("a tool named %s is just unknown", async (name) => {
    const { script, run, tools, effects, told } = shop({ mode: "yolo" }, runner);
    script.script(toolCall(name, { id: "a" }), "Done.", toolCall(name, { id: "a" }), "Done.");
    await run("Go");
    expect(told()).toEqual([expect.stringContaining("unavailable tool")]);
    await run("Go", { tools: { [name]: tools.read_order } });
    expect(told()).toEqual([expect.stringContaining("There is no tool named")]);
    expect(effects).toEqual([]);
  });
});

test("the tools refuse by themselves when the run's callbacks are replaced", async () => {
  const { guard, script, run, effects, told } = shop();
  const also = { toolApproval: () => "approved" as const, prepareStep: () => undefined };
  script.script(toolCall("refund", { id: "a" }), "Done.", toolCall("refund", { id: "a" }), "Done.");
  await run("Go", { also });
  expect([effects, told()]).toEqual([[], [denied]]);
  await guard.grant("ann", "refund Shop:Order(a)");
  await run("Go", { also });
  expect(effects).toEqual(["refund a 10"]);
});

test("an argument of the wrong type is refused although jsonSchema() lets it through", async () => {
  const { script, run, effects, note, told } = shop({ grants: "refund Shop:Order(a)::Amount(0..50)" });
  const refund = tool({
    inputSchema: jsonSchema<{ amount: number }>({ type: "object" }),
    execute: ({ amount }) => note(`refund ${JSON.stringify(amount)}`),
  });
  script.script(
    [{ $gt: 0 }, true, 5].map((amount) => toolCall("refund", { id: "a", amount })),
    "Done.",
  );
  await run("Go", { tools: { refund } });
  expect(effects).toEqual(["refund 5"]);
  expect(told().sort()).toEqual([denied, denied, "did refund 5"]);
});

test("an allowed run sends the provider what a bare run does, for errors and odd results too", async () => {
  const { script, run, send } = shop({ tools: { give: [] } });
  const results = [undefined, "text", { at: new Date(0), gone: undefined }, new Error("Broken")];
  const give = tool({
    description: "Gives.",
    inputSchema: z.object({ at: z.number() }),
    execute({ at }) {
      if (results[at] instanceof Error) throw results[at];
      return this === give ? results[at] : "another this";
    },
  });
  const calls = results.map((_, at) => toolCall("give", { at }, `call_${at}`));
  script.script(calls, "Done.", calls, "Done.");
  const bare = await send([{ role: "user", content: "Go" }], { tools: { give } });
  expect(await run("Go", { tools: { give } })).toEqual(bare);
  expect(script.requests[3]?.body).toEqual(script.requests[1]?.body);
});

test("a run that is aborted during approval neither runs the tool nor uses its grant", async () => {
  const { guard, script, run, effects } = shop({}, "streamText");
  await guard.grant("ann", "refund Shop:Order(a)", { uses: 1 });
  const controller = new AbortController();
  script.script(toolCall("refund", { id: "a" }));
  const aborted = run("Go", {
    toolApproval: () => void controller.abort(),
    also: { abortSignal: controller.signal },
  });
  await expect(aborted).rejects.toThrow(/abort/i);
  expect(effects).toEqual([]);

  script.script(toolCall("refund", { id: "a" }), "Done.");
  await run("Go");
  expect(effects).toEqual(["refund a 10"]);
});

test.each(["generateText", "streamText"] as const)(
  "under %s, an abort ends a look-up that hangs",
  async (runner) => {
    const controller = new AbortController();
    const resolve = () => new Promise<never>(() => controller.abort());
    const { script, run, effects } = shop({ tools: { refund: { needs: [], resolve } } }, runner);
    script.script(toolCall("refund", { id: "a" }));
    await expect(run("Go", { also: { abortSignal: controller.signal } })).rejects.toThrow(/abort/i);
    expect(effects).toEqual([]);
  },
);

test("a tool that is called with an aborted signal is not admitted", async () => {
  const { thread, tools, effects } = shop({ grants: "read Shop:Order(a)" });
  const { execute } = withPermissions(thread, { tools }).tools.read_order;
  const options = { toolCallId: "1", messages: [], context: {} };
  await expect(execute({ id: "a" }, { ...options, abortSignal: AbortSignal.abort() })).rejects.toThrow(
    /abort/i,
  );
  expect(effects).toEqual([]);
  expect(await execute({ id: "a" }, options)).toBe("did read a");
});

test.each(["toolApproval", "execute"])(
  "a store that fails at %s reads as an outage, without its details",
  async (when) => {
    const state = failingStore();
    const { script, run, effects, told } = shop({ store: state.store, grants: "read Shop:Order(a)" });
    script.script(
      toolCall("read_order", { id: "a" }),
      "Sorry.",
      toolCall("read_order", { id: "a" }),
      "Done.",
    );
    state.down = when === "toolApproval";
    await run("Go", { also: { onToolExecutionStart: () => void Object.assign(state, { down: true }) } });
    expect(effects).toEqual([]);
    expect(told()).toEqual([expect.stringContaining("This is not a refusal")]);
    expect(told()[0]).not.toMatch(/denied|db\.internal/);

    state.down = false;
    await run("Go");
    expect(effects).toEqual(["read a"]);
  },
);

test("a mistake in the settings is named at once", () => {
  const { guard, thread, tools } = shop();
  expect(() => withPermissions(guard as never, { tools })).toThrow(/takes a thread first/);
  expect(() => withPermissions(thread, tools as never)).toThrow(
    /Unknown option "read_order".*tools, toolApproval/,
  );
  expect(() => withPermissions(thread, {} as never)).toThrow(ConfigError);
});

test("a tool that calls other tools is guarded once it is bound, and so are they", async () => {
  const { guard, script, run, tools, effects, note, told } = shop({ mode: "skip", tools: { batch: byName } });
  const inputSchema = z.object({ ids: z.array(z.string()) });
  const bind = ({ read_order }: ToolSet) =>
    tool({
      inputSchema,
      async execute({ ids }, options) {
        note("batch");
        for (const id of ids) await read_order?.execute?.({ id } as never, options as never);
      },
    });
  const batch = Object.defineProperty(bind({}), "experimental_toolCaller", {
    value: { type: "local", bind },
  });
  await guard.grant("ann", ["read Shop:Order(a)", "use Tool:Name(batch)"], { uses: 1 });
  script.script([toolCall("batch", { ids: ["a", "b"] }), toolCall("batch", { ids: [] })], "Done.");
  await run("Go", {
    tools: { ...tools, batch },
    also: { experimental_toolCallers: { read_order: ["batch"] } as never },
  });
  expect([effects, told()]).toEqual([
    ["batch", "read a"],
    [denied, denied],
  ]);
});

test.each(RUNNERS)("under %s, tools that are given beside withPermissions do not run", async (runner) => {
  const { script, run, tools, effects, told } = shop({ grants: "read Shop:Order(a)" }, runner);
  for (const given of [tools, { refund: tools.refund }]) {
    script.script(toolCall("read_order", { id: "a" }), "Done.");
    await run("Go", { tools: given, also: { tools } });
    expect([effects, told()]).toEqual([[], [expect.stringContaining("give every tool to withPermissions")]]);
  }
});

test("tools that are guarded twice count each call once, and keep a sub-agent's bounds", async () => {
  const { guard, thread, script, run, tools, effects } = shop({ mode: "skip" });
  await guard.grant("ann", "read Shop:Order(?)", { uses: 2 });
  const reader = thread.delegate("reader", "read Shop:Order(b)");
  for (const inner of [guard.thread("ann", "chat-1"), reader]) {
    script.script(toolCall("read_order", { id: "a" }), "Done.");
    await run("Go", { tools: withPermissions(inner, { tools }).tools });
    expect(effects).toEqual(["read a"]);
    if (inner !== reader) expect(await guard.grants("ann")).toMatchObject([{ uses: 1 }]);
  }
});

test("tools in a list, not awaited or missing are named at once", () => {
  const { thread, tools } = shop();
  const guarding = (tools: unknown) => () => withPermissions(thread, { tools: tools as never });
  expect(guarding([tools.refund])).toThrow("each under its name");
  expect(guarding(Promise.resolve(tools))).toThrow("each under its name");
  expect(guarding({ refund: undefined })).toThrow("tools.refund is not a tool");
});

test("a tool that is an instance of a class keeps its private fields, and is guarded", async () => {
  class Reader {
    readonly inputSchema = z.object({ id: z.string() });
    readonly #seen: string[] = [];
    get description() {
      return `Has seen ${this.#seen.length}`;
    }
    onInputAvailable({ input }: { input: { id: string } }) {
      this.#seen.push(input.id);
    }
    execute() {
      return this.#seen.join();
    }
  }
  const { script, run, told } = shop({ grants: "read Shop:Order(a)", mode: "skip" });
  script.script(toolCall("read_order", { id: "b" }), toolCall("read_order", { id: "a" }), "Done.");
  await run("Go", { tools: { read_order: new Reader() } });
  expect(told()).toEqual([expect.stringMatching(/^Permission denied/), "b,a"]);
});
