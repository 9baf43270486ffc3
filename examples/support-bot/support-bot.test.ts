import { AnswerError, createGuard, memoryStore } from "@ac4a/core";
import { toolCall } from "@ac4a/testing";
import { describe, expect, test, vi } from "vitest";
import { stage, VARIANTS } from "../agents/test/stage.ts";
import config from "./ac4a.config.ts";
import { contextOf } from "./accounts.ts";
import { shopApi } from "./shop.ts";
import { tools } from "./tools.ts";

describe.each(VARIANTS)("$name", (variant) => {
  function support() {
    const shop = shopApi();
    const guard = createGuard({ ...config, store: memoryStore() });
    const { model, open, told } = stage(variant, guard, tools, [shop]);

    /** Has the model make one call in a chat, and gives what the model is told. */
    function chatAs(principal: string, role: string) {
      const chat = open({ principal, thread: `${principal}-${role}`, context: contextOf(principal, role) });
      return async (tool: string, args = {}) => {
        model.script(toolCall(tool, args), "Done.");
        expect((await chat.say("Please help.")).questions).toEqual([]);
        return told();
      };
    }
    return { guard, chatAs, refunds: shop.state.refunds };
  }

  test("a customer sees only their own orders, and staff those of their organisation", async () => {
    const { chatAs } = support();
    const ann = chatAs("ann", "customer");
    const listed = await ann("list_orders");
    expect(listed).toContain("Kettle");
    expect(listed).not.toContain("Teapot");
    expect(await ann("get_order", { orderId: "B1" })).not.toContain("Teapot");
    expect(await chatAs("ann", "guest")("list_orders")).not.toContain("Kettle");
    expect(await chatAs("sam", "staff")("get_order", { orderId: "B1" })).toContain("Teapot");
  });

  test("nothing of another organisation's is shown, refunded or asked about, whatever is granted", async () => {
    const { guard, chatAs, refunds } = support();
    await guard.grant({ org: "acme" }, ["read Shop:Org(?)", "refund Shop:Org(?)"]);
    const sam = chatAs("sam", "staff");
    const args = { orderId: "G1", amount: 10 };
    const listed = await sam("list_orders");
    expect(listed).toContain("Teapot");
    expect(listed).not.toContain("Lamp");
    await sam("refund", args);
    await chatAs("stranger", "staff")("refund", args);
    expect([refunds, await guard.allRequests()]).toEqual([[], []]);
    await chatAs("gil", "customer")("refund", args);
    expect(refunds).toEqual([args]);
  });

  test("an organisation shares a cap of its own size, which only another manager lifts", async () => {
    const { guard, chatAs, refunds } = support();
    const [sam, gil] = [chatAs("sam", "staff"), chatAs("gil", "customer")];
    const approveAs = async (id: string) => {
      const [request] = await guard.requests("sam");
      await guard.answer("sam", request?.id ?? "", "once", { by: { id, roles: ["manager"] } });
    };
    const [large, last] = [
      { orderId: "A2", amount: 320 },
      { orderId: "A1", amount: 60 },
    ];
    await sam("refund", large);
    await approveAs("maria");
    await sam("refund", large);
    await chatAs("bob", "customer")("refund", { orderId: "B1", amount: 25 });
    await gil("refund", { orderId: "G1", amount: 50 });
    expect(await gil("refund", { orderId: "G1", amount: 1 })).toContain("daily_cap");
    expect(await sam("refund", last)).toContain("daily_cap");
    await expect(approveAs("sam")).rejects.toThrow(AnswerError);
    await sam("refund", last);
    expect(refunds).toMatchObject([large, { amount: 25 }, { amount: 50 }]);
    await approveAs("maria");
    await sam("refund", last);
    expect(refunds.slice(3)).toEqual([last]);
  });

  test("the model cannot claim that someone else's order is the customer's", async () => {
    const { chatAs, refunds } = support();
    const args = { orderId: "B1", amount: 25 };
    await chatAs("ann", "customer")("refund", { ...args, order: { id: "B1", customer: "ann" } });
    expect(refunds).toEqual([]);
    await chatAs("bob", "customer")("refund", args);
    expect(refunds).toEqual([args]);
  });

  test("a refund of over $100 waits for a manager, whose yes works once", async () => {
    const { guard, chatAs, refunds } = support();
    const ann = chatAs("ann", "customer");
    const args = { orderId: "A2", amount: 150 };
    expect(await ann("refund", args)).toContain("large_refund");
    const [{ id = "", summary = "" } = {}] = await guard.requests("ann");
    expect(summary).toBe("Refund $150 of $320 for Espresso machine");
    const approveAs = (role: string) =>
      guard.answer("ann", id, "once", { by: { id: "maria", roles: [role] } });
    await expect(approveAs("staff")).rejects.toThrow(AnswerError);
    await ann("refund", args);
    expect(refunds).toEqual([]);
    await approveAs("manager");
    await ann("refund", args);
    await ann("refund", args);
    expect(refunds).toEqual([args]);
  });

  test("small refunds go through at once, until they add up to over $100 on one order", async () => {
    const { chatAs, refunds } = support();
    const ann = chatAs("ann", "customer");
    const allowed = [
      { orderId: "A2", amount: 60 },
      { orderId: "A1", amount: 40 },
      { orderId: "A2", amount: 40 },
    ];
    for (const args of allowed) await ann("refund", args);
    expect(await ann("refund", { orderId: "A2", amount: 1 })).toContain("large_refund");
    expect(refunds).toEqual(allowed);
  });
});

test("the example makes the small refund, and the large one after a manager's yes", async () => {
  using log = vi.spyOn(console, "log").mockReturnValue();
  await import("./main.ts");
  expect(log).toHaveBeenLastCalledWith("Refunds made:", [
    { orderId: "A1", amount: 40 },
    { orderId: "A2", amount: 320 },
  ]);
});
