import { toolCall } from "@ac4a/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { VARIANTS } from "../agents/test/stage.ts";
import { plainTool } from "../agents/tools.ts";
import { shopChat } from "./test/set-up.ts";
import { refund, tools } from "./test/shop.ts";

const ACME = { org: "acme" };
const ALL = "refund Shop:Customer(?)";

describe.each(VARIANTS)("$name", (variant) => {
  function company(options: Parameters<typeof shopChat>[1]) {
    const world = shopChat(variant, { groups: { org: ({ context }) => context.org }, ...options });
    const { model, open } = world;

    async function byAgent(principal: string, context: object, order: string, amount: number) {
      model.script(refund(order, amount), "Done.");
      return open({ principal, context }).say("Refund it.");
    }

    async function bySubAgent(principal: string, context: object, order: string, amount: number) {
      const assistant = open({ principal, context, delegate: { name: "assistant", permissions: ALL } });
      const ask_assistant = plainTool(
        "Hands a task on",
        z.object({}),
        async () => (await assistant.say("Refund.")).text,
      );
      model.script(toolCall("ask_assistant"), refund(order, amount), "Tried.", "Done.");
      return open({ principal, context, tools: { ...tools, ask_assistant } }).say("Have it refunded.");
    }
    const amounts = () => world.refunds.map(({ amount }) => amount);
    return { guard: world.guard, byAgent, bySubAgent, amounts };
  }

  test("members and their sub-agents share a group's uses, and nobody else has any", async () => {
    const { guard, byAgent, bySubAgent, amounts } = company({ mode: "skip" });
    await guard.grant(ACME, ALL, { uses: 2 });
    await byAgent("eve", { org: "globex" }, "A1", 1);
    await byAgent("ann", ACME, "A1", 2);
    await bySubAgent("bob", ACME, "B1", 3);
    await byAgent("joe", ACME, "A1", 4);
    expect(amounts()).toEqual([2, 3]);
  });

  test("a sub-agent spends its organisation's budget, under the bound of its parent's context", async () => {
    const policy = `rule cap per org by another manager:
      ask call refund when sum $a of call refund(amount: $a) within 24h > context.cap`;
    const { guard, byAgent, bySubAgent, amounts } = company({ policy, grants: ALL, askable: "all" });
    const acme = { ...ACME, cap: 500 };
    await bySubAgent("ann", acme, "A1", 400);
    expect((await byAgent("bob", acme, "B1", 101)).questions).toEqual([]);
    await bySubAgent("joe", acme, "B1", 102);
    await byAgent("eve", { org: "globex", cap: 500 }, "B1", 103);
    expect(amounts()).toEqual([400, 103]);
    const [request] = await guard.requests("joe");
    expect(request).toMatchObject({ groups: ACME, delegate: "assistant", byAnother: true });
    await guard.answer("joe", request?.id ?? "", "once", { by: { id: "maria", roles: ["manager"] } });
    await bySubAgent("joe", acme, "B1", 102);
    expect(amounts()).toEqual([400, 103, 102]);
  });

  test("the ceiling binds an agent and its sub-agent, and nobody is asked to lift it", async () => {
    const { guard, byAgent, bySubAgent, amounts } = company({
      grants: ALL,
      askable: "all",
      ceiling: ({ context }) => (context.org === "acme" ? "refund Shop:Customer(ann)" : []),
    });
    expect((await byAgent("ann", ACME, "B1", 1)).questions).toEqual([]);
    await bySubAgent("ann", ACME, "B1", 2);
    await bySubAgent("ann", ACME, "A1", 3);
    expect([amounts(), await guard.allRequests()]).toEqual([[3], []]);
  });
});
