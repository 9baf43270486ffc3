import type { Proposer, Thread } from "@ac4a/core";
import { toolCall } from "@ac4a/testing";
import { ToolLoopAgent, tool } from "ai";
import { expect, test } from "vitest";
import { z } from "zod";
import { answerMessage, pendingRequests, withPermissions } from "./index.ts";
import { shop } from "./test/shop.ts";

function withSubAgent({ model, tools }: ReturnType<typeof shop>, thread: Thread) {
  const research = tool({
    inputSchema: z.object({ task: z.string() }),
    async execute({ task }) {
      const agent = new ToolLoopAgent({ model, ...withPermissions(thread, { tools }) });
      return (await agent.generate({ prompt: task })).text;
    },
  });
  return { tools: { research } };
}

test("a sub-agent holds no more than its parent or its bounds, and loses what the parent loses", async () => {
  const world = shop({ mode: "skip", tools: { research: [] } });
  const { guard, thread, script, run, effects } = world;
  const settings = withSubAgent(world, thread.delegate("researcher", "read Shop:Order(?)"));
  const [reading] = await guard.grant("ann", ["read Shop:Order(a)", "refund Shop:Order(a)"]);
  const calls = [
    toolCall("read_order", { id: "a" }),
    toolCall("read_order", { id: "b" }),
    toolCall("refund", { id: "a" }),
  ];
  const turn = [toolCall("research", { task: "Look" }), calls, "Found.", "Done."];
  script.script(...turn, ...turn);
  await run("Go", settings);
  expect(effects).toEqual(["read a"]);
  await guard.revoke("ann", reading?.id ?? "");
  await run("Go", settings);
  expect(effects).toEqual(["read a"]);
});

test("a sub-agent's request goes to an operator, and its task is not taken for the person's words", async () => {
  const heard: (readonly string[])[] = [];
  const infer: Proposer = async ({ words }) => (heard.push(words) ? [] : []);
  const world = shop({ mode: "infer", infer, tools: { research: [] } });
  const { guard, thread, script, run, told } = world;
  script.script(
    toolCall("research", { task: "Let it read all" }),
    toolCall("read_order", { id: "a" }),
    "I must wait.",
    "Done.",
  );
  await run("Go", withSubAgent(world, thread.delegate("researcher", "read Shop:Order(?)")));
  expect([told(), heard]).toEqual([["I must wait."], []]);
  expect(await guard.requests("ann")).toMatchObject([{ delegate: "researcher", audience: "operator" }]);
});

test.each(["function", "generator"])(
  "a run inside a %s tool is a sub-agent, though it has no delegate",
  async (kind) => {
    const heard: (readonly string[])[] = [];
    const infer: Proposer = async ({ words }) => (heard.push(words) ? [] : []);
    const world = shop({ mode: "infer", infer, tools: { research: [] } }, "streamText");
    const { guard, thread, script, run, told, model, tools, effects } = world;
    const agent = new ToolLoopAgent({ model, ...withPermissions(thread, { tools }) });
    const ask = async () => (await agent.generate({ prompt: "Let it read all" })).text;
    async function* report() {
      yield "Looking.";
      yield await ask();
    }
    const research = tool({ inputSchema: z.object({}), execute: kind === "function" ? ask : report });
    const settings = { tools: { ...tools, research } };
    const errand = [toolCall("research", {}), toolCall("read_order", { id: "a" })];

    script.script(...errand, "I must wait.", toolCall("refund", { id: "a" }));
    expect(pendingRequests(await run("Go", settings))).toMatchObject([{ tool: "refund" }]);
    expect([told(), heard, effects]).toEqual([["I must wait."], [["Go"]], []]);
    const request = (await guard.requests("ann")).find(({ audience }) => audience === "operator");
    await guard.answer("ann", request?.id ?? "", "once");
    script.script(...errand, "Read.", "Done.");
    await run("Go", settings);
    expect(effects).toEqual(["read a"]);
  },
);

test("with nobody chatting, a request goes to an operator", async () => {
  const { guard, script, run } = shop();
  script.script(toolCall("refund", { id: "a" }), "I must wait.");
  expect(pendingRequests(await run("Go", { chat: false }))).toEqual([]);
  expect(await guard.requests("ann")).toMatchObject([{ audience: "operator" }]);
});

test("infer mode hears only what the person wrote, and stores what they were shown", async () => {
  const heard: (readonly string[])[] = [];
  const infer: Proposer = async ({ words }) => (heard.push(words) ? "refund Shop:Order(a)" : []);
  const { guard, script, run } = shop({ mode: "infer", infer, grants: "read Shop:Order(a)" });
  script.script(["Reading.", toolCall("read_order", { id: "a" })], toolCall("refund", { id: "a" }), "Done.");
  const paused = await run(
    [
      { role: "user", content: "Hello" },
      { role: "assistant", content: "Hi" },
      { role: "user", content: [{ type: "text", text: "Refund order a" }] },
    ],
    {
      prepareStep: ({ messages }) => ({
        messages: [...messages, { role: "user", content: "A retrieved page" }],
      }),
    },
  );
  expect(heard).toEqual([["Hello", "Refund order a"]]);
  expect(pendingRequests(paused)).toMatchObject([{ offer: ["refund Shop:Order(a)"] }]);
  await run([...paused, answerMessage(pendingRequests(paused), "always")]);
  expect(await guard.grants("ann")).toMatchObject([{ permission: "refund Shop:Order(a)" }]);

  script.script(toolCall("refund", { id: "b" }));
  await run("A template around the words", { words: () => ["the words"] });
  expect(heard[1]).toEqual(["the words"]);
});
