import { tool } from "@langchain/core/tools";
import { createAgent } from "langchain";
import { expect, test } from "vitest";
import { z } from "zod";
import { type PausedRequest, pendingRequests, resumeWith } from "./index.ts";
import { bank, call, HELLO, pay, RUN, texts } from "./test/bank.ts";
import { ListedModel } from "./test/listed-model.ts";

type Agent = ReturnType<ReturnType<typeof bank>["agent"]>;

const errand = (agent: Pick<Agent, "invoke">, config?: object, name = "errand") =>
  tool(async () => texts(await agent.invoke({ messages: "Pay everyone" }, config)).join("\n"), {
    name,
    schema: z.object({}),
  });

const clerk = (permissions: string, name = "clerk") =>
  ({ options: { delegate: { name, permissions } }, checkpointer: false }) as const;

test("a sub-agent holds what both its delegation and its parent hold, until that is revoked", async () => {
  const { agent, guard, paid } = bank({ mode: "skip", tools: { errand: [] } });
  const grant = await guard.grant("ann", "pay Bank:Account(a|b)");
  const tools = [errand(agent([[pay("a"), pay("b"), pay("c")]], clerk("pay Bank:Account(b|c)")))];
  await agent([call("errand")], { tools }).invoke(HELLO, RUN);
  expect(paid).toEqual(["b 5"]);
  const { entries } = await guard.audit("ann");
  expect(entries).toContainEqual(
    expect.objectContaining({ kind: "call", tool: "pay", delegate: "clerk", thread: "t1" }),
  );

  await guard.revoke("ann", grant.id);
  await agent([call("errand")], { tools }).invoke(HELLO, RUN);
  expect(paid).toEqual(["b 5"]);
});

test("a sub-agent's own sub-agent stays within every delegation above it, and in the thread", async () => {
  const { agent, guard, paid } = bank({ mode: "skip", tools: { errand: [] } });
  await guard.grant("ann", "pay Bank:Account(?)", { thread: "t1" });
  const inner = agent([[pay("a"), pay("b")]], { checkpointer: false });
  const middle = agent([call("errand")], {
    ...clerk("pay Bank:Account(b)"),
    tools: [errand(inner, { configurable: { thread_id: "fresh" } })],
  });
  await agent([call("errand")], { tools: [errand(middle)] }).invoke(HELLO, RUN);
  expect(paid).toEqual(["b 5"]);
});

test("nobody is asked about a call beyond the delegation", async () => {
  const { agent, guard, paid } = bank({ tools: { errand: [] } });
  const tools = [errand(agent([pay("a")], clerk("pay Bank:Account(b)")))];
  const result = await agent([call("errand")], { tools }).invoke(HELLO, RUN);
  expect([paid, pendingRequests(result), await guard.requests("ann")]).toEqual([[], [], []]);
});

test("a sub-agent's request pauses the whole run, and the call that started it counts once", async () => {
  const { agent, guard, paid, journal } = bank({ tools: { errand: "read Bank:Account(errands)" } });
  await guard.grant("ann", "read Bank:Account(errands)", { uses: 1 });
  const parent = agent([call("errand")], {
    tools: [errand(agent([pay("a"), pay("b")], clerk("pay Bank:Account(?)")))],
  });
  let result = await parent.invoke(HELLO, RUN);
  for (const to of ["a", "b"]) {
    const [request] = pendingRequests(result);
    expect(request).toMatchObject({ delegate: "clerk", args: { to } });
    result = await parent.invoke(resumeWith(request as PausedRequest, "once"), RUN);
  }
  expect([paid, texts(result)]).toEqual([["a 5", "b 5"], ["Payment 1 sent\nPayment 2 sent"]]);
  expect((await journal()).filter((kind) => kind === "call" || kind === "failed")).toEqual([
    "call",
    "call",
    "call",
  ]);
});

test("a sub-agent does not pause a node whose other calls would then run twice", async () => {
  const { agent, hosts, guard, paid, tools } = bank({ tools: { errand: [] }, grants: "pay Bank:Account(a)" });
  const all = [...tools, errand(agent([pay("b")], { checkpointer: false }))];
  const result = await hosts.ToolNode([[pay("a"), call("errand")]], { tools: all }).invoke(HELLO, RUN);
  expect([paid, pendingRequests(result)]).toEqual([["a 5"], []]);
  expect(await guard.requests("ann")).toMatchObject([{ audience: "operator", args: { to: "b" } }]);
});

test("infer mode never takes a sub-agent's instructions for the person's words", async () => {
  const heard: (readonly string[])[] = [];
  const { agent } = bank({
    mode: "infer",
    tools: { errand: [] },
    async infer({ words }) {
      heard.push(words);
      return [];
    },
  });
  const tools = (to: string) => [errand(agent([pay(to)], { checkpointer: false }))];
  await agent([call("errand")], { tools: tools("a") }).invoke(HELLO, RUN);
  await createAgent({ model: new ListedModel([call("errand")]), tools: tools("b") }).invoke(HELLO, RUN);
  expect(heard).toEqual([["Hello"]]);
});
