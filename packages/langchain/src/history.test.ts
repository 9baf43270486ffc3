import { ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, interrupt } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { type PausedRequest, pendingRequests, resumeWith } from "./index.ts";
import { bank, call, DENIED, HELLO, HOSTS, pay, RUN, texts } from "./test/bank.ts";

const policy = "rule no_leak: forbid pay Bank:Account(?) when seen read Bank:Account(secret)";
const grants = ["pay Bank:Account(?)", "read Bank:Account(?)"];
const read = (account: unknown) => call("balance", { account });
const ELSEWHERE = { ...RUN, configurable: { thread_id: "t2" } };

describe.each(HOSTS)("under %s", (host) => {
  test("a read counts from its admission, so a payment in the same turn is refused while it still runs", async () => {
    const { hosts, paid, tools } = bank({ policy, grants });
    const slow = tool(() => new Promise((resolve) => setTimeout(resolve, 20, "100")), {
      name: "balance",
      schema: z.object({ account: z.string() }),
    });
    const setup = { tools: [slow, ...tools.slice(0, 1)] };
    const result = await hosts[host]([[read("secret"), pay("bob")]], setup).invoke(HELLO, RUN);
    expect([paid, texts(result)]).toEqual([[], ["100", expect.stringContaining("no_leak")]]);
    await hosts[host]([[read("open"), pay("bob")]], setup).invoke(HELLO, ELSEWHERE);
    expect(paid).toEqual(["bob 5"]);
  });

  test.each([
    ["secret", []],
    ["open", ["bob 5"]],
  ])("a read of %s that is resent under a new thread id still counts", async (account, expected) => {
    const { hosts, paid } = bank({ policy, grants });
    const { messages } = await hosts[host]([read(account)]).invoke(HELLO, RUN);
    await hosts[host]([read(account), pay("bob")]).invoke({ messages }, ELSEWHERE);
    expect(paid).toEqual(expected);
  });

  test("calls that never ran do not count", async () => {
    const { hosts, paid } = bank({ policy, grants: "pay Bank:Account(?)", mode: "skip" });
    await hosts[host]([[read("secret"), read(null)], pay("bob")]).invoke(HELLO, RUN);
    expect(paid).toEqual(["bob 5"]);
  });

  test.each<[string, (message: ToolMessage) => unknown]>([
    ["a message", (message) => message],
    ["a Command", (message) => new Command({ update: { messages: [message] } })],
    ["a Command with one message", (message) => new Command({ update: { messages: message } })],
    ["a Command of pairs", (message) => new Command({ update: [["messages", [message]]] })],
  ])("a failure in %s excuses nothing", async (_, wrap) => {
    const policy = "rule tested: forbid call pay unless seen done call test";
    for (const status of ["error", "success"] as const) {
      const { hosts, paid, tools } = bank({ policy, grants, tools: { test: [] } });
      const message = new ToolMessage({ content: "Ran", status, tool_call_id: "call-0-0" });
      const test = tool(() => wrap(message), { name: "test", schema: z.object({}) });
      await hosts[host]([call("test"), pay("bob")], { tools: [...tools, test] }).invoke(HELLO, RUN);
      expect(paid).toEqual(status === "error" ? [] : ["bob 5"]);
    }
  });

  test.each(["kept", "revoked"])(
    "a tool that paused itself goes on only if its grant is kept (%s)",
    async (fate) => {
      const { hosts, paid, guard } = bank({ mode: "skip" });
      const grant = await guard.grant("ann", "pay Bank:Account(bob)");
      const careful = tool(() => paid.push(interrupt("Sure?")), { name: "pay", schema: z.looseObject({}) });
      const agent = hosts[host]([pay("bob")], { tools: [careful] });
      await agent.invoke(HELLO, RUN);
      if (fate === "revoked") await guard.revoke("ann", grant.id);
      const said = texts(await agent.invoke(new Command({ resume: "yes" }), RUN));
      expect([paid, said]).toEqual(fate === "kept" ? [["yes"], ["1"]] : [[], [DENIED]]);
    },
  );

  test("the thread's own results count once", async () => {
    const { hosts, paid } = bank({
      policy: "rule few per thread: forbid call pay when count call pay > 3",
      grants,
    });
    await hosts[host]([..."abcd"].map((to) => pay(to))).invoke(HELLO, RUN);
    expect(paid).toEqual(["a 5", "b 5", "c 5"]);
  });

  test("a rule's question goes to the chat", async () => {
    const { hosts, paid } = bank({ policy: "rule careful: ask call pay", grants });
    const agent = hosts[host]([[pay("bob"), read("open")]]);
    const [request] = pendingRequests(await agent.invoke(HELLO, RUN));
    expect([paid, request?.rules]).toEqual([[], ["careful"]]);
    await agent.invoke(resumeWith(request as PausedRequest, "once"), RUN);
    expect(paid).toEqual(["bob 5"]);
  });

  test("a rule reads a tool's result", async () => {
    const policy = 'rule frozen: forbid call pay when seen done call balance -> (state: "frozen")';
    for (const state of ["frozen", "open"]) {
      const { hosts, paid, tools } = bank({ policy, grants });
      const balance = tool(() => ({ state }), { name: "balance", schema: z.object({ account: z.string() }) });
      await hosts[host]([read("a"), pay("bob")], { tools: [balance, ...tools.slice(0, 1)] }).invoke(
        HELLO,
        RUN,
      );
      expect(paid).toEqual(state === "open" ? ["bob 5"] : []);
    }
  });
});

test("what a sub-agent has read binds its parent, although it has a thread id of its own", async () => {
  const { agent, paid, tools } = bank({ policy, grants, tools: { errand: [] } });
  const reader = agent([read("secret")]);
  const errand = tool(async () => texts(await reader.invoke(HELLO, ELSEWHERE)).join(), {
    name: "errand",
    schema: z.object({}),
  });
  await agent([pay("a"), call("errand"), pay("b")], { tools: [...tools, errand] }).invoke(HELLO, RUN);
  expect(paid).toEqual(["a 5"]);
});
