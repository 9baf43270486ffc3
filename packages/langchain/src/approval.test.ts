import { memoryStore } from "@ac4a/core";
import { tool } from "@langchain/core/tools";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import * as fc from "fast-check";
import {
  createMiddleware,
  humanInTheLoopMiddleware,
  toolErrorMiddleware,
  toolRetryMiddleware,
} from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { type Paused, type PausedRequest, pendingRequests, resumeWith } from "./index.ts";
import { bank, call, HELLO, HOSTS, pay, RUN, texts } from "./test/bank.ts";

const APPROVE = { decisions: [{ type: "approve" }] };

function only(paused: Paused): PausedRequest {
  const requests = pendingRequests(paused);
  expect(requests).toHaveLength(1);
  return requests[0] as PausedRequest;
}

const addressed = ({ interruptId }: { interruptId: string }, value: unknown) =>
  new Command<unknown, never, never>({ resume: { [interruptId]: value } });
const bare = (resume: unknown) => new Command<unknown, never, never>({ resume });
const interrupts = (paused: object) =>
  (paused as { __interrupt__: { id: string; value: unknown }[] }).__interrupt__;

describe.each(HOSTS)("under %s", (host) => {
  test("a refused call pauses, and runs once when the person approves", async () => {
    const { hosts, paid, journal, guard } = bank();
    const agent = hosts[host]([pay("bob")]);
    const request = only(await agent.invoke(HELLO, RUN));
    expect(request).toMatchObject({ tool: "pay", missing: ["pay Bank:Account(bob)::Amount(5)"] });
    expect(only(await agent.getState(RUN))).toEqual(request);
    expect(paid).toEqual([]);

    const result = await agent.invoke(resumeWith(request, "once"), RUN);
    expect([paid, texts(result), pendingRequests(result)]).toEqual([["bob 5"], ["Payment 1 sent"], []]);
    expect(await journal()).toEqual(["request", "answer", "call", "done"]);
    expect(await guard.grants("ann")).toEqual([]);
  });

  test("a call beside a paused one runs once and uses its grant once", async () => {
    const { hosts, paid, guard, journal } = bank();
    await guard.grant("ann", "pay Bank:Account(eve)", { uses: 1 });
    const agent = hosts[host]([[pay("eve"), pay("bob"), call("balance", { account: 7 })]]);
    const result = await agent.invoke(resumeWith(only(await agent.invoke(HELLO, RUN)), "once"), RUN);
    expect(paid.toSorted()).toEqual(["bob 5", "eve 5"]);
    expect(texts(result)[2]).toContain("did not match expected schema");
    expect((await journal()).toSorted()).toEqual(["answer", "call", "call", "done", "done", "request"]);
  });

  test("parallel requests are answered one by one, each for itself", async () => {
    const { hosts, paid } = bank();
    const agent = hosts[host]([[pay("bob"), pay("eve"), pay("joe")]]);
    const requests = pendingRequests(await agent.invoke(HELLO, RUN));
    const to = (name: string, among = requests) =>
      among.find(({ args }) => JSON.stringify(args).includes(name));
    await agent.invoke(resumeWith(to("eve") as PausedRequest, "deny"), RUN);
    const rest = pendingRequests(await agent.getState(RUN));
    expect(rest.map(({ id }) => id)).toEqual([to("bob")?.id, to("joe")?.id]);

    const result = await agent.invoke(resumeWith(rest.map((request) => [request, "once"])), RUN);
    expect(paid.toSorted()).toEqual(["bob 5", "joe 5"]);
    expect(texts(result)[1]).toMatch(/^Permission denied.*A person has said no/);
  });

  test.each([[APPROVE], [true], ["once"], [{ type: "approve" }], [{ ac4a: { other: "once" } }]])(
    "the bare resume value %j approves nothing",
    async (value) => {
      const { hosts, paid } = bank();
      const agent = hosts[host]([[pay("bob"), pay("eve")]]);
      await agent.invoke(HELLO, RUN);
      const requests = pendingRequests(await agent.invoke(bare(value), RUN));
      expect([paid, requests.length]).toEqual([[], 2]);
      await agent.invoke(resumeWith(requests.map((request) => [request, "once"])), RUN);
      expect(paid).toHaveLength(2);
    },
  );

  test("a no holds although a grant arrived during the pause", async () => {
    const { hosts, paid, guard } = bank();
    const agent = hosts[host]([[pay("bob"), pay("eve")]]);
    const [bob, eve] = pendingRequests(await agent.invoke(HELLO, RUN)) as [PausedRequest, PausedRequest];
    await guard.grant("ann", "pay Bank:Account(?)");
    await agent.invoke(
      resumeWith(
        new Map([
          [bob, "deny"],
          [eve, "once"],
        ] as const),
      ),
      RUN,
    );
    expect(paid).toEqual(["eve 5"]);
  });

  test.each(["once", "always"] as const)(
    "two resumes with %s at the same time run the tool once",
    async (answer) => {
      const { hosts, paid } = bank();
      const agent = hosts[host]([pay("bob")]);
      const request = only(await agent.invoke(HELLO, RUN));
      await Promise.all([1, 2].map(() => agent.invoke(resumeWith(request, answer), RUN)));
      expect(paid).toEqual(["bob 5"]);
    },
  );

  test.each([1, 2])("resuming an old checkpoint of %i calls does not run them again", async (count) => {
    const { hosts, paid } = bank();
    const agent = hosts[host]([[pay("bob"), pay("eve")].slice(0, count)]);
    const answers = pendingRequests(await agent.invoke(HELLO, RUN)).map((each) => [each, "once"] as const);
    const { config } = await agent.getState(RUN);
    await agent.invoke(resumeWith(answers), RUN);
    await agent.invoke(resumeWith(answers), { ...RUN, ...config });
    expect(paid).toHaveLength(count);
  });

  test("an update sent with the answer cannot change the approved call", async () => {
    const { hosts, paid } = bank();
    const agent = hosts[host]([pay("bob")]);
    const paused = await agent.invoke(HELLO, RUN);
    const edited = {
      role: "assistant",
      id: paused.messages[1]?.id,
      content: "",
      tool_calls: [pay("eve", 900, "x")],
    };
    for (const resume of [resumeWith(only(paused), "once").resume, { [only(paused).interruptId]: APPROVE }]) {
      await agent.invoke(new Command({ resume, update: { messages: [edited] } }) as never, RUN);
    }
    expect(paid).not.toContain("eve 900");
  });

  test("identical calls under one id each need an answer of their own", async () => {
    const { hosts, paid } = bank();
    const agent = hosts[host]([[pay("bob", 5, "same"), pay("bob", 5, "same")]]);
    const [first, second] = pendingRequests(await agent.invoke(HELLO, RUN)) as [PausedRequest, PausedRequest];
    expect(first.id).not.toBe(second.id);
    await agent.invoke(
      resumeWith(
        new Map([
          [first, "once"],
          [second, "deny"],
        ] as const),
      ),
      RUN,
    );
    expect(paid).toEqual(["bob 5"]);
  });

  test("an answer beyond what is askable grants nothing", async () => {
    const { hosts, paid, guard } = bank({ askable: "pay Bank:Account(?)::Amount(0..10)" });
    const agent = hosts[host]([[pay("bob"), pay("eve")]]);
    const [bob, eve] = pendingRequests(await agent.invoke(HELLO, RUN)) as [PausedRequest, PausedRequest];
    await agent.invoke(
      resumeWith([
        [bob, { grant: "pay Bank:Account(?)" }],
        [eve, "once"],
      ]),
      RUN,
    );
    expect([paid, await guard.grants("ann")]).toEqual([["eve 5"], []]);
  });

  test.each([
    ["without a checkpointer", { askable: "all" }, { checkpointer: false }],
    ["outside what is askable", { askable: [] }, {}],
  ] as const)("%s the request waits for an operator", async (_, options, setup) => {
    const { hosts, paid, guard } = bank(options);
    const agent = hosts[host]([pay("bob")], setup);
    const result = await agent.invoke(HELLO, RUN);
    expect([paid, pendingRequests(result)]).toEqual([[], []]);
    expect(texts(result)[0]).toContain("waiting for an operator");

    const [request] = await guard.requests("ann");
    await guard.answer("ann", request?.id as string, "once");
    await hosts[host]([pay("bob")], setup).invoke(HELLO, RUN);
    expect(paid).toEqual(["bob 5"]);
  });

  test("a request made on one server is answered on another and resumed on a third", async () => {
    const [store, checkpointer] = [memoryStore(), new MemorySaver()];
    const [first, second, third] = [bank({ store }), bank({ store }), bank({ store })];
    const request = only(await first.hosts[host]([pay("bob")], { checkpointer }).invoke(HELLO, RUN));
    await second.guard.answer("ann", request.id, "once");
    await third.hosts[host]([pay("bob")], { checkpointer }).invoke(resumeWith(request, "once"), RUN);
    expect([first.paid, third.paid]).toEqual([[], ["bob 5"]]);
  });
});

describe("the built-in approval's format", () => {
  test("the interrupt has its shape", async () => {
    const paused = await bank()
      .agent([pay("bob")])
      .invoke(HELLO, RUN);
    const description = "Allow pay once?\nNeeds: pay Bank:Account(bob)::Amount(5)";
    expect(interrupts(paused)[0]?.value).toMatchObject({
      actionRequests: [{ name: "pay", args: { to: "bob", amount: 5 }, description }],
      reviewConfigs: [{ actionName: "pay", allowedDecisions: ["approve", "reject"] }],
    });
  });

  test("its decisions count when they are sent to the interrupt's id", async () => {
    const { hosts, paid } = bank();
    const agent = hosts.ToolNode([[pay("bob"), pay("eve")]]);
    await agent.invoke(HELLO, RUN);
    const decisions = [{ type: "approve" }, { type: "approve" }];
    const [request] = pendingRequests(await agent.invoke(bare({ decisions }), RUN));
    expect(paid).toEqual([]);
    await agent.invoke(
      addressed(request as PausedRequest, { decisions: [{ type: "reject" }, decisions[1]] }),
      RUN,
    );
    expect(paid).toEqual(["eve 5"]);
  });

  test("a bare rejection counts", async () => {
    const { agent: create, paid } = bank();
    const agent = create([pay("bob")]);
    await agent.invoke(HELLO, RUN);
    const result = await agent.invoke(bare({ decisions: [{ type: "reject" }] }), RUN);
    expect([paid, texts(result)]).toEqual([[], [expect.stringContaining("A person has said no")]]);
  });

  test("an approval sent twice does not approve the next question", async () => {
    let amount = 5;
    const resolve = () => ({ amount });
    const { agent: create, paid } = bank({
      tools: { pay: { resolve, needs: "pay Bank:Account($to)::Amount($amount)" } },
    });
    const agent = create([pay("bob")]);
    const first = only(await agent.invoke(HELLO, RUN));
    amount = 900;
    await agent.invoke(addressed(first, APPROVE), RUN);
    const second = only(await agent.invoke(addressed(first, APPROVE), RUN));
    expect([paid, second.missing]).toEqual([[], ["pay Bank:Account(bob)::Amount(900)"]]);
    await agent.invoke(addressed(second, APPROVE), RUN);
    expect(paid).toHaveLength(1);
  });

  test("the built-in approval and ours each get their own answer", async () => {
    const { agent: create, paid } = bank();
    const before = [humanInTheLoopMiddleware({ interruptOn: { pay: true }, interruptMode: "per_call" })];
    const agent = create([pay("bob")], { before });
    const theirs = await agent.invoke(HELLO, RUN);
    expect(pendingRequests(theirs)).toEqual([]);
    const ours = await agent.invoke(
      addressed({ interruptId: interrupts(theirs)[0]?.id ?? "" }, { type: "approve" }),
      RUN,
    );
    expect(paid).toEqual([]);
    await agent.invoke(resumeWith(only(ours), "once"), RUN);
    expect(paid).toEqual(["bob 5"]);
  });
});

test("no resume value from a client approves a call outside what is askable", async () => {
  const grant = fc.constantFrom("pay Bank:Account(?)", "pay Bank:Account(eve)", "pay Bank:Account(bob)");
  const answer = fc.oneof(fc.constantFrom("once", "always", "deny"), fc.record({ grant }), fc.jsonValue());
  const attempt = fc.record({ answer, form: fc.nat(3), isAddressed: fc.boolean() });
  const property = fc.asyncProperty(
    fc.constantFrom(...HOSTS),
    fc.array(attempt, { maxLength: 3 }),
    async (host, attempts) => {
      const { hosts, paid, guard } = bank({ askable: "pay Bank:Account(bob)" });
      const agent = hosts[host]([[pay("bob"), pay("eve")], pay("eve")]);
      let paused = await agent.invoke(HELLO, RUN);
      expect(pendingRequests(paused)).toHaveLength(1);
      for (const { answer, form, isAddressed } of attempts) {
        const [request] = pendingRequests(paused);
        if (!request) break;
        const ac4a = Object.fromEntries((await guard.requests("ann")).map(({ id }) => [id, answer]));
        const value = [{ ac4a }, { ac4a: answer }, { decisions: [answer] }, APPROVE][form];
        paused = await agent.invoke(isAddressed ? addressed(request, value) : bare(value), RUN);
      }
      expect([[], ["bob 5"]]).toContainEqual(paid);
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

test("an edited grant that does not cover the call refuses it, and what it withheld is not asked about again", async () => {
  const { agent: create, paid } = bank();
  const agent = create([pay("bob"), pay("bob"), pay("bob", 4)]);
  const first = only(await agent.invoke(HELLO, RUN));
  const result = await agent.invoke(resumeWith(first, { grant: "pay Bank:Account(bob)::Amount(0..4)" }), RUN);
  const narrowed = expect.stringContaining("only a part");
  expect([paid, texts(result)]).toEqual([["bob 4"], [narrowed, narrowed, "Payment 1 sent"]]);
});

test("an id that comes again in a later turn is asked about again", async () => {
  const { agent: create, paid } = bank();
  const agent = create([pay("bob", 5, "same"), pay("bob", 5, "same")]);
  const first = only(await agent.invoke(HELLO, RUN));
  const second = only(await agent.invoke(resumeWith(first, "once"), RUN));
  await agent.invoke(resumeWith(first, "once"), RUN);
  expect(paid).toHaveLength(1);
  await agent.invoke(resumeWith(second, "once"), RUN);
  expect(paid).toHaveLength(2);
});

test("middleware that retries or catches errors does not swallow the pause", async () => {
  const { agent: create, paid } = bank();
  const before = [
    toolErrorMiddleware({ onError: () => "caught" }),
    toolRetryMiddleware({ initialDelayMs: 0 }),
  ];
  const agent = create([pay("bob")], { before });
  await agent.invoke(resumeWith(only(await agent.invoke(HELLO, RUN)), "once"), RUN);
  expect(paid).toEqual(["bob 5"]);
});

test("a call that comes late to its node does not start once the node has paused", async () => {
  const { hosts, paid, guard } = bank();
  await guard.grant("ann", "pay Bank:Account(eve)");
  let release = () => {};
  const slow = createMiddleware({
    name: "slow",
    async wrapToolCall(request, handler) {
      if (request.toolCall.args.to === "bob")
        return Promise.resolve(handler(request)).finally(() => release());
      await new Promise<void>((resolve) => {
        release = resolve;
      });
      return handler(request);
    },
  });
  only(await hosts["createAgent v1"]([[pay("bob"), pay("eve")]], { before: [slow] }).invoke(HELLO, RUN));
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect(paid).toEqual([]);
});

test("a tool's own interrupt gets its own answer, and the call counts once", async () => {
  const { agent: create, journal } = bank({ tools: { confirm: "read Bank:Account(main)" } });
  const confirm = tool(() => `Code ${interrupt("Which code?")}`, { name: "confirm", schema: z.object({}) });
  const agent = create([call("confirm")], { tools: [confirm] });
  const asked = await agent.invoke(addressed(only(await agent.invoke(HELLO, RUN)), APPROVE), RUN);
  expect(interrupts(asked).map(({ value }) => value)).toEqual(["Which code?"]);
  expect(texts(await agent.invoke(bare("1234"), RUN))).toEqual(["Code 1234"]);
  expect(await journal()).toEqual(["request", "answer", "call", "paused", "resumed", "done"]);
});

test("a tool that interrupts beside another call keeps the one use that it drew", async () => {
  const { hosts, guard, tools } = bank({
    tools: { confirm: "pay Bank:Account(main)" },
    grants: "read Bank:Account(?)",
  });
  await guard.grant("ann", "pay Bank:Account(main)", { uses: 1 });
  const confirm = tool(() => `Code ${interrupt("Which code?")}`, { name: "confirm", schema: z.object({}) });
  const agent = hosts.ToolNode([[call("confirm"), call("balance", { account: "a" })]], {
    tools: [confirm, ...tools],
  });
  await agent.invoke(HELLO, RUN);
  expect(texts(await agent.invoke(bare("1234"), RUN))).toEqual(["Code 1234", "a holds 100"]);
});
