import { memoryStore } from "@ac4a/core";
import { HumanMessage, RemoveMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command } from "@langchain/langgraph";
import { createAgent, createMiddleware } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { type Paused, type PausedRequest, pendingRequests, resumeWith } from "./index.ts";
import { bank, call, HELLO, HOSTS, pay, RUN, results, texts } from "./test/bank.ts";
import { ListedModel } from "./test/listed-model.ts";

const PAUSING = { options: { operator: "pause" } } as const;
const first = (paused: Paused) => pendingRequests(paused)[0] as PausedRequest;
const deciding = ({ interruptId }: PausedRequest, ...decisions: object[]) =>
  new Command<unknown, never, never>({ resume: { [interruptId]: { decisions } } });

describe.each(HOSTS)("under %s", (host) => {
  test.each([0, 2])("a grant in answer %i runs the parallel calls that it covers", async (at) => {
    const { hosts, paid } = bank();
    const agent = hosts[host]([[pay("bob", 1), pay("bob", 2), pay("bob", 3)]]);
    const request = pendingRequests(await agent.invoke(HELLO, RUN))[at] as PausedRequest;
    const result = await agent.invoke(resumeWith(request, { grant: "pay Bank:Account(bob)" }), RUN);
    expect([paid.toSorted(), pendingRequests(result)]).toEqual([["bob 1", "bob 2", "bob 3"], []]);
  });

  test("a built-in rejection gives its message, and holds although a grant has arrived", async () => {
    const { hosts, paid, guard } = bank();
    const agent = hosts[host]([pay("bob")]);
    const request = first(await agent.invoke(HELLO, RUN));
    await guard.grant("ann", "pay Bank:Account(?)");
    const result = await agent.invoke(deciding(request, { type: "reject", message: "Pay Eve." }), RUN);
    expect([paid, texts(result)]).toEqual([[], [expect.stringContaining("Their reason: Pay Eve.")]]);
  });

  test.each([
    ["the same text", "Hello"],
    ["an image alone", [{ type: "image", url: "https://pictures.test/a.png" }]],
  ])("a no holds until the person writes again, be it %s", async (_, content) => {
    const { hosts, paid } = bank();
    const agent = hosts[host]([pay("bob"), pay("bob")]);
    const refused = await agent.invoke(resumeWith(first(await agent.invoke(HELLO, RUN)), "deny"), RUN);
    expect(results(refused).map(({ metadata }) => metadata?.ac4a)).toMatchObject([
      { code: "declined" },
      { code: "declined" },
    ]);
    const cleared = refused.messages.map(({ id = "" }) => new RemoveMessage({ id }));
    const asked = await agent.invoke({ messages: [...cleared, new HumanMessage({ content })] }, RUN);
    await agent.invoke(resumeWith(first(asked), "once"), RUN);
    expect(paid).toEqual(["bob 5"]);
  });

  test("a run pauses for an operator, whose answers alone let it go on", async () => {
    const { hosts, paid, guard } = bank({ askable: [] });
    const agent = hosts[host]([[pay("bob"), pay("eve")]], PAUSING);
    const asked = pendingRequests(await agent.invoke(HELLO, RUN));
    expect(asked).toMatchObject([{ audience: "operator" }, { audience: "operator" }]);
    const [bob, eve] = pendingRequests(await agent.invoke(resumeWith(asked, "always"), RUN));
    expect([paid, bob?.id, eve?.id]).toEqual([[], asked[0]?.id, asked[1]?.id]);

    await guard.answer("ann", eve?.id ?? "", { deny: "Not Eve." });
    expect(pendingRequests(await agent.invoke(null, RUN))).toMatchObject([{ id: bob?.id }]);
    await guard.answer("ann", bob?.id ?? "", "once");
    const result = await agent.invoke(null, RUN);
    expect([paid, texts(result)[1]]).toEqual([["bob 5"], expect.stringContaining("Not Eve.")]);
  });

  test("a run that does not pause for an operator names the request in its message", async () => {
    const { hosts, guard } = bank({ askable: [] });
    const [message] = results(await hosts[host]([pay("bob")]).invoke(HELLO, RUN));
    const [request] = await guard.requests("ann");
    expect(message?.metadata?.ac4a).toEqual({ code: "not-granted", ran: false, request: request?.id });
  });

  test("a sub-agent's call pauses the whole run for an operator", async () => {
    const { hosts, paid, guard, tools } = bank({ askable: [], tools: { task: [] } });
    const helper = createAgent({ model: new ListedModel([pay("bob")]), tools });
    const task = tool(async () => (await helper.invoke(HELLO)).messages.at(-1)?.text, {
      name: "task",
      schema: z.object({}),
    });
    const agent = hosts[host]([call("task")], { ...PAUSING, tools: [task] });
    await guard.answer("ann", first(await agent.invoke(HELLO, RUN)).id, "once");
    expect(paid).toEqual([]);
    expect([texts(await agent.invoke(null, RUN)), paid]).toEqual([["Done"], ["bob 5"]]);
  });
});

test("a request whose yes met an outage is withdrawn by the next message", async () => {
  const store = memoryStore();
  const { agent: create, guard, paid } = bank({ store });
  const agent = create([pay("bob")]);
  const request = first(await agent.invoke(HELLO, RUN));
  const commit = vi.spyOn(store, "commit").mockRejectedValue(new Error("down"));
  const result = await agent.invoke(resumeWith(request, "once"), RUN);
  expect([paid, texts(result)]).toEqual([[], [expect.stringContaining("not a refusal")]]);
  commit.mockRestore();
  await agent.invoke(HELLO, RUN);
  expect([await guard.requests("ann"), await guard.denials("ann")]).toEqual([[], []]);
});

test("a summary is no new message, and a no that was given after one ends with the next", async () => {
  const { agent: create } = bank();
  const summarising = createMiddleware({
    name: "summarising",
    beforeModel: ({ messages }) => ({
      messages: messages
        .filter(({ type, text }) => type === "human" && text === "Hello")
        .map(
          ({ id }) =>
            new HumanMessage({ id, content: "So far", additional_kwargs: { lc_source: "summary" } }),
        ),
    }),
  });
  const agent = create([pay("bob"), pay("bob")], { before: [summarising] });
  const refused = await agent.invoke(resumeWith(first(await agent.invoke(HELLO, RUN)), "deny"), RUN);
  expect(pendingRequests(refused)).toEqual([]);
  const cleared = refused.messages.map(({ id = "" }) => new RemoveMessage({ id }));
  const asked = await agent.invoke({ messages: [...cleared, new HumanMessage("Again")] }, RUN);
  expect(pendingRequests(asked)).toHaveLength(1);
});
