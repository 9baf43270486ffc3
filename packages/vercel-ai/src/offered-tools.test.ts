import { byName } from "@ac4a/core";
import { toolCall } from "@ac4a/testing";
import { type ToolSet, tool, toolSearch } from "ai";
import { expect, test } from "vitest";
import { z } from "zod";
import { withPermissions } from "./index.ts";
import { failingStore, RUNNERS, shop } from "./test/shop.ts";

const onClient = tool({ inputSchema: z.object({ id: z.string() }), outputSchema: z.string() });

test("a tool that the provider runs is offered only while it is granted in full", async () => {
  const { guard, script, run, tools, anthropic } = shop({ tools: { web_search: byName } }, "agent.generate");
  const all = { ...tools, web_search: anthropic.tools.webSearch_20250305() } as ToolSet;
  const searches = async (also = {}) => {
    script.script("Done.");
    await run("Go", { tools: all, also });
    return script.requests.at(-1)?.tools.includes("web_search");
  };
  expect(await searches()).toBe(false);
  await guard.grant("ann", "use Tool:Name(web_search)", { uses: 5 });
  expect(await searches()).toBe(false);
  const grant = await guard.grant("ann", "use Tool:Name(web_search)");
  expect(await searches()).toBe(true);
  await guard.revoke("ann", grant.id);
  expect(await searches()).toBe(false);
  expect(await searches({ activeTools: ["web_search"] })).toBe(false);
});

test("a tool that the client runs reaches it only when it is granted in full", async () => {
  const { guard, script, run } = shop({}, "streamText");
  const fired: unknown[] = [];
  const settings = {
    tools: { read_order: { ...onClient, onInputAvailable: () => void fired.push("fired") } },
  };
  await guard.grant("ann", "read Shop:Order(a)");
  script.script(toolCall("read_order", { id: "b" }), "Sorry.", toolCall("read_order", { id: "b" }));
  await run("Go", settings);
  expect([script.requests[0]?.tools, fired]).toEqual([[], []]);
  await guard.grant("ann", "read Shop:Order(?)");
  await run("Go", settings);
  expect([script.requests[2]?.tools, fired]).toEqual([["read_order"], ["fired"]]);
});

test("such a tool is withheld while the store is down", async () => {
  const state = failingStore();
  const { script, run, tools } = shop({ store: state.store, grants: "read Shop:Order(?)" });
  script.script("Done.", "Done.");
  for (const down of [true, false]) {
    state.down = down;
    await run("Go", { tools: { ...tools, read_order: onClient } });
  }
  expect(script.requests.map(({ tools }) => tools)).toEqual([["refund"], ["read_order", "refund"]]);
});

test("hideUngranted shows a tool at each step only if a grant could allow it", async () => {
  const { guard, script, run, tools, effects } = shop();
  await guard.grant("ann", "refund Shop:Order(a)", { uses: 1 });
  script.script(toolCall("refund", { id: "a" }), toolCall("read_order", { id: "a" }), "Done.", "Done.");
  await run("Go", { tools: { ...tools, unlisted: tools.refund }, hideUngranted: true });
  await run("Go");
  expect(script.requests.map(({ tools }) => tools)).toEqual([["refund"], [], [], ["read_order", "refund"]]);
  expect(effects).toEqual(["refund a 10"]);
});

test("activeTools and prepareStep narrow what is offered, and cannot widen it", async () => {
  const { script, run, tools } = shop({
    grants: ["read Shop:Order(a)", "refund Shop:Order(a)"],
    tools: { locate: byName },
  });
  script.script(toolCall("read_order", { id: "a" }), "Done.");
  await run("Go", {
    tools: { ...tools, locate: onClient },
    activeTools: ["read_order", "locate"],
    prepareStep: ({ stepNumber }) =>
      stepNumber ? { activeTools: ["refund", "locate"], instructions: "Finish." } : undefined,
  });
  expect(script.requests.map(({ tools }) => tools)).toEqual([["read_order"], ["refund"]]);
  expect(script.requests[1]?.messages[0]?.text).toBe("Finish.");
});

test.each(RUNNERS)("under %s, an activeTools on either side of the spread holds", async (runner) => {
  const grants = ["read Shop:Order(a)", "refund Shop:Order(a)"];
  const { script, send, thread, tools } = shop({ grants, tools: { locate: byName } }, runner);
  const guarded = () =>
    withPermissions(thread, { tools: { ...tools, locate: onClient }, hideUngranted: true });
  const beside = { activeTools: ["read_order", "locate"] };
  script.script("Done.", "Done.");
  await send([{ role: "user", content: "Go" }], { ...beside, ...guarded() });
  await send([{ role: "user", content: "Go" }], { ...guarded(), ...beside });
  expect(script.requests.map(({ tools }) => tools)).toEqual([["read_order"], ["read_order"]]);
});

test.each(RUNNERS)(
  "under %s, replacing prepareStep cannot offer a tool that runs elsewhere",
  async (runner) => {
    const { script, run, anthropic } = shop({ tools: { elsewhere: byName } }, runner);
    const also = { prepareStep: () => undefined, activeTools: ["elsewhere"] };
    for (const elsewhere of [anthropic.tools.webSearch_20250305(), onClient]) {
      await expect(run("Go", { tools: { elsewhere } as ToolSet, also })).rejects.toThrow(
        "Give prepareStep to withPermissions",
      );
    }
    expect(script.requests).toEqual([]);
  },
);

test("a tool that runs elsewhere can be copied and printed before a run", () => {
  const { thread, anthropic } = shop();
  const search = anthropic.tools.webSearch_20250305({ maxUses: 2 });
  const { tools } = withPermissions(thread, { tools: { search } });
  expect({ ...tools.search }).toMatchObject({ args: { maxUses: 2 } });
  expect(JSON.stringify(tools.search)).toContain('"maxUses":2');
});

test.each(RUNNERS)("under %s, an onStart never costs a run its activeTools", async (runner) => {
  const grants = ["read Shop:Order(a)", "refund Shop:Order(a)"];
  const { script, run, tools } = shop({ grants, tools: { locate: byName } }, runner);
  const all = { ...tools, locate: onClient };
  const activeTools = ["read_order", "locate"];
  const onStart = () => {};
  script.script("Done.");
  await expect(run("Go", { tools: all, also: { onStart, activeTools } })).rejects.toThrow(
    "Give activeTools to withPermissions",
  );
  await run("Go", { tools: all, activeTools, also: { onStart } });
  expect(script.requests.map(({ tools }) => tools)).toEqual([["read_order"]]);
});

test("the SDK's tool search cannot outlast a grant's uses, and what it finds is guarded", async () => {
  const { script, run, guard, tools, effects, told } = shop({ mode: "skip", tools: { search: byName } });
  const deferred = { search: toolSearch(), refund: { ...tools.refund, deferLoading: true } };
  const search = toolCall("search", { query: "refund" });
  await guard.grant("ann", "use Tool:Name(search)", { uses: 1 });
  script.script(search, "Done.");
  await run("Go", { tools: deferred });
  expect(told()).toEqual([expect.stringContaining("unavailable tool")]);

  await guard.grant("ann", "use Tool:Name(search)");
  script.script(search, toolCall("refund", { id: "a" }), "Done.");
  await run("Go", { tools: deferred });
  expect(told()).toEqual([expect.stringContaining('"refund"'), expect.stringMatching(/^Permission denied/)]);
  expect(effects).toEqual([]);
});
