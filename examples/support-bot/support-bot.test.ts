import { AnswerError, createGuard, memoryStore } from "@ac4a/core";
import { toolCall } from "@ac4a/testing";
import { describe, expect, test, vi } from "vitest";
import { stage, VARIANTS } from "../agents/test/stage.ts";
import config from "./ac4a.config.ts";
import { shopApi } from "./shop.ts";
import { tools } from "./tools.ts";

describe.each(VARIANTS)("$name", (variant) => {
  function support() {
    const shop = shopApi();
    const guard = createGuard({ ...config, store: memoryStore() });
    const { model, open, told } = stage(variant, guard, tools, [shop]);

    /** Has the model make one call in a chat, and gives what the model is told. */
    function chatAs(principal: string, role: string) {
      const chat = open({ principal, thread: `${principal}-${role}`, context: { role } });
      return async (tool: string, args = {}) => {
        model.script(toolCall(tool, args), "Done.");
        expect((await chat.say("Please help.")).questions).toEqual([]);
        return told();
      };
    }
    return { guard, chatAs, refunds: shop.state.refunds };
  }

  test("a customer sees only their own orders, and staff see all", async () => {
    const { chatAs } = support();
    const ann = chatAs("ann", "customer");
    const listed = await ann("list_orders");
    expect(listed).toContain("Kettle");
    expect(listed).not.toContain("Teapot");
    expect(await ann("get_order", { orderId: "B1" })).not.toContain("Teapot");
    expect(await chatAs("ann", "guest")("list_orders")).not.toContain("Kettle");
    expect(await chatAs("sam", "staff")("get_order", { orderId: "B1" })).toContain("Teapot");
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
