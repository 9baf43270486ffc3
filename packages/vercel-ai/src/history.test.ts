import { toolCall } from "@ac4a/testing";
import { type ModelMessage, tool } from "ai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { answerMessage, pendingRequests } from "./index.ts";
import { failingStore, shop } from "./test/shop.ts";

const grants = ["read Shop:Order(?)", "refund Shop:Order(?)"];
const policy = "rule quiet: forbid call refund when seen read Shop:Order(secret)";
const forbidden = expect.stringMatching(/Permission denied.*quiet/);
const read = (id: string) => toolCall("read_order", { id });
const refund = () => toolCall("refund", { id: "a" });
const next = (history: ModelMessage[]): ModelMessage[] => [...history, { role: "user", content: "Go on" }];

describe.each(["generateText", "streamText"] as const)("%s", (runner) => {
  test("of a read and a refund in one step, the read counts at once", async () => {
    const { script, run, effects } = shop({ grants, policy }, runner);
    script.script([read("secret"), refund()], "Done.");
    await run("Go");
    expect(effects).toEqual(["read secret"]);
  });

  test.each([
    ["secret", []],
    ["other", ["refund a 10"]],
  ])("a transcript that read %s counts in the new thread that it is sent to", async (id, refunds) => {
    const { guard, script, run, effects } = shop({ grants, policy }, runner);
    script.script(read(id), "Read.", refund(), "Done.");
    await run(next(await run("Go")), { as: guard.thread("ann", "chat-2") });
    expect(effects).toEqual([`read ${id}`, ...refunds]);
  });
});

test("a resent result counts although prepareStep cuts it out, and the store was down at first", async () => {
  const state = failingStore();
  const { guard, script, run, effects, told } = shop({ grants, policy, store: state.store });
  script.script(read("secret"), "Read.", refund(), "Done.");
  const history = next(await run("Go"));
  state.down = true;
  await run(history, {
    as: guard.thread("ann", "chat-2"),
    prepareStep({ messages, stepNumber }) {
      state.down = false;
      return stepNumber ? undefined : { messages: messages.slice(-1) };
    },
  });
  expect([effects, told()]).toEqual([["read secret"], [forbidden]]);
});

test("a resent result counts before an approved call resumes", async () => {
  const { guard, script, run, effects } = shop({ grants: grants[0], policy });
  script.script(read("secret"), "Read.", refund(), "Done.");
  const elsewhere = await run("Go", { as: guard.thread("ann", "chat-2") });
  const paused = await run("Go");
  await run([...elsewhere, ...paused, answerMessage(pendingRequests(paused), "once")]);
  expect(effects).toEqual(["read secret"]);
});

test("the items of a resent list count, also when some were withheld", async () => {
  const list = { needs: [], each: "read Shop:Order($id)" };
  const world = shop({
    grants: ["read Shop:Order(secret)", "refund Shop:Order(?)"],
    policy,
    tools: { list },
  });
  const { guard, script, run, effects, told } = world;
  const execute = () => [{ id: "secret" }, { id: "theirs" }];
  const tools = { ...world.tools, list: tool({ inputSchema: z.object({}), execute }) };
  script.script(toolCall("list", {}), "Read.", refund(), "Done.");
  await run(next(await run("Go", { tools })), { tools, as: guard.thread("ann", "chat-2") });
  expect([effects, told().at(-1)]).toEqual([[], forbidden]);
});

test("a thread's own results and its refusals are not counted when the history comes back", async () => {
  const policy = "rule twice per thread: forbid call refund when count call refund >= 3";
  const { guard, script, run, effects } = shop({ grants: "refund Shop:Order(a)", policy, mode: "skip" });
  let history: ModelMessage[] = [];
  for (const id of ["a", "b", "a", "a", "a", "a"]) {
    script.script(toolCall("refund", { id }), "Done.");
    history = await run(next(history));
  }
  const direct = guard.thread("ann", "direct");
  let allowed = 0;
  for (let at = 0; at < 5; at++)
    await direct.run("refund", { id: "a", amount: 10 }, () => allowed++).catch(() => {});
  expect(allowed).toBeGreaterThan(1);
  expect(effects).toHaveLength(allowed);
});
