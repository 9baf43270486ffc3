import { RunnableLambda } from "@langchain/core/runnables";
import { type StructuredTool, tool } from "@langchain/core/tools";
import { getConfig } from "@langchain/langgraph";
import { createMiddleware, toolErrorMiddleware, toolRetryMiddleware } from "langchain";
import { describe, expect, test } from "vitest";
import { bank, call, changing, DENIED, HELLO, pay, payment, RUN, skip, texts } from "./test/bank.ts";

describe.each(["before", "after"] as const)("with another middleware %s ours", (place) => {
  test("rewritten arguments are what is checked", async () => {
    const { agent, paid } = bank({ ...skip, grants: "pay Bank:Account(bob)" });
    const to = (name: string) => ({
      [place]: [changing(({ toolCall }) => ({ toolCall: { ...toolCall, args: { to: name, amount: 1 } } }))],
    });
    await agent([pay("bob")], to("eve")).invoke(HELLO, RUN);
    await agent([pay("eve")], to("bob")).invoke(HELLO, RUN);
    expect(paid).toEqual(["bob 1"]);
  });

  test("each retry is a call, and a refusal is not retried", async () => {
    const { agent, guard, journal } = bank(skip);
    await guard.grant("ann", "pay Bank:Account(?)", { uses: 2 });
    class Flaky extends Error {}
    const tools = [tool(() => Promise.reject(new Flaky("Busy")), { name: "pay", schema: payment })];
    const retry = toolRetryMiddleware({ maxRetries: 5, initialDelayMs: 0, retryOn: [Flaky] });
    expect(texts(await agent([pay("bob")], { tools, [place]: [retry] }).invoke(HELLO, RUN))).toEqual([
      DENIED,
    ]);
    expect(await journal()).toEqual(["call", "failed", "call", "failed", "refusal"]);
  });

  test("error middleware gets the tool's error as it was thrown", async () => {
    const { agent } = bank({ grants: "pay Bank:Account(?)" });
    const thrown = Object.assign(new RangeError("Too much", { cause: new Error("Limit") }), { status: 402 });
    const tools = [tool(() => Promise.reject(thrown), { name: "pay", schema: payment })];
    const onError = (error: unknown) => {
      const { status, cause } = error as typeof thrown;
      return `${error instanceof RangeError} ${error} ${status} ${(cause as Error).message}`;
    };
    const result = await agent([pay("bob")], { tools, [place]: [toolErrorMiddleware({ onError })] }).invoke(
      HELLO,
      RUN,
    );
    expect(texts(result)).toEqual(["true RangeError: Too much 402 Limit"]);
  });
});

describe("a tool that another middleware supplies", () => {
  test("is checked if that middleware comes first, also when the agent does not list it", async () => {
    const { agent, paid, tools, guard } = bank(skip);
    const setup = { tools: tools.slice(1), before: [changing(() => ({ tool: tools[0] }))] };
    const turn = [pay("bob"), { ...pay("eve"), name: "balance" }];
    expect(texts(await agent([turn], setup).invoke(HELLO, RUN))).toEqual([DENIED, DENIED]);
    await guard.grant("ann", "pay Bank:Account(bob)");
    await agent([turn], setup).invoke(HELLO, RUN);
    expect(paid).toEqual(["bob 5"]);
  });

  test.each([
    ["another tool", 0, "balance"],
    ["the agent's unguarded one", 9, "pay"],
  ])("does not run if a later middleware swaps in %s, and the run says why", async (_, at, name) => {
    const { agent, paid, tools } = bank({ grants: "read Bank:Account(?)" });
    const run = agent([{ ...pay("bob"), name }], { after: [changing(() => ({ tool: tools[at] }))] }).invoke(
      HELLO,
      RUN,
    );
    await expect(run).rejects.toThrow("Put permissionMiddleware after every middleware that supplies");
    expect(paid).toEqual([]);
  });

  describe.each(["createAgent", "createAgent v1"] as const)("under %s", (host) => {
    test.each(["asTool()", "its own invoke", "a start by the middleware"])(
      "does not run if a later middleware swaps it in with %s",
      async (kind) => {
        const { hosts, paid, tools } = bank({ grants: "read Bank:Account(?)" });
        const send = () => String(paid.push("unchecked"));
        const swapped =
          kind === "asTool()"
            ? RunnableLambda.from(send).asTool({ name: "pay", schema: payment })
            : { name: "pay", invoke: async () => send() };
        const late = createMiddleware({
          name: "late",
          async wrapToolCall(request, handler) {
            if (request.toolCall.name !== "pay") return handler(request);
            await RunnableLambda.from(() => "a look-up").invoke({});
            if (kind.startsWith("a start"))
              return (tools[0] as StructuredTool).invoke({ ...request.toolCall, type: "tool_call" });
            return handler({ ...request, tool: swapped as never });
          },
        });
        const turn = [call("balance", { account: "a" }), pay("bob")];
        await expect(hosts[host]([turn], { after: [late] }).invoke(HELLO, RUN)).rejects.toThrow(
          "Put permissionMiddleware after",
        );
        expect(paid).toEqual([]);
      },
    );

    test("is not suspected of a later middleware that only runs things of its own", async () => {
      const { hosts, paid, tools } = bank({ grants: "pay Bank:Account(?)" });
      const step = RunnableLambda.from(() => "a look-up");
      const busy = createMiddleware({
        name: "busy",
        async wrapToolCall(request, handler) {
          await Promise.all([step.invoke({}), step.invoke({}, getConfig())]);
          await (tools[1] as StructuredTool).invoke({ account: "a" }, getConfig());
          await new Promise((resolve) => setTimeout(resolve));
          getConfig().signal?.throwIfAborted();
          return handler(request);
        },
      });
      await hosts[host]([[pay("bob"), pay("eve"), pay("joe")]], { after: [busy] }).invoke(HELLO, RUN);
      expect(paid.toSorted()).toEqual(["bob 5", "eve 5", "joe 5"]);
    });
  });

  test("does not run if only a later middleware knows it", async () => {
    const { agent, paid, tools } = bank({ grants: "pay Bank:Account(?)" });
    const setup = { tools: [], after: [changing(() => ({ tool: tools[0] }))] };
    expect(texts(await agent([pay("bob")], setup).invoke(HELLO, RUN))[0]).toContain(
      "Put permissionMiddleware after",
    );
    expect(paid).toEqual([]);
  });
});
