import { toolCall } from "@ac4a/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { VARIANTS } from "../agents/test/stage.ts";
import { plainTool } from "../agents/tools.ts";
import { shopChat } from "./test/set-up.ts";
import { refund, tools } from "./test/shop.ts";

const SMALL = "refund Shop:Customer(ann)::Amount(0..50)";

describe.each(VARIANTS)("$name", (variant) => {
  test("in skip mode nobody is asked, and the model learns enough to narrow its call", async () => {
    const { model, chat, guard, refunds } = shopChat(variant, {
      mode: "skip",
      askable: "all",
      grants: SMALL,
    });
    model.script(
      refund("A1", 80),
      ({ results }) => refund("A1", Number(/Granted nearby: .*\.\.(\d+)/.exec(results[0]?.text ?? "")?.[1])),
      "Part of it.",
    );
    expect((await chat.say("Refund A1.")).questions).toEqual([]);
    expect(refunds).toEqual([{ order: "A1", amount: 50 }]);
    expect(await guard.requests("ann")).toEqual([]);
  });

  test("in yolo mode what is missing is granted, for this thread only", async () => {
    const { model, chat, guard, refunds } = shopChat(variant, { mode: "yolo" });
    model.script(refund("B1", 80), "Done.");
    await chat.say("Refund B1.");
    expect(refunds).toHaveLength(1);
    expect(await guard.grants("ann")).toMatchObject([
      { permission: "refund Shop:Customer(bob)::Amount(80)", thread: "chat-1" },
    ]);
  });

  test("of three parallel calls on a one-use grant, one runs and each gets a result", async () => {
    const { model, chat, guard, refunds } = shopChat(variant, { mode: "skip" });
    await guard.grant("ann", SMALL, { uses: 1 });
    model.script([refund("A1", 10), refund("A1", 20), refund("A2", 30)], "One of three.");
    await chat.say("Refund everything.");
    expect(refunds).toHaveLength(1);
    expect(model.results.map(({ text }) => text.includes("Permission denied")).sort()).toEqual([
      false,
      true,
      true,
    ]);
  });

  test("a revocation binds the next call of a run that is under way", async () => {
    const { model, chat, guard, refunds } = shopChat(variant, { mode: "skip" });
    const { id } = await guard.grant("ann", SMALL);
    model.script(refund("A1", 10), () => guard.revoke("ann", id).then(() => refund("A2", 10)), "One of two.");
    await chat.say("Refund both.");
    expect(refunds).toEqual([{ order: "A1", amount: 10 }]);
  });

  test("grants are computed from the context that the server gives", async () => {
    const { model, open, refunds } = shopChat(variant, {
      mode: "skip",
      grants: ({ context }) => (context.role === "clerk" ? "refund Shop:Customer(?)" : []),
    });
    model.script(refund("B1", 10), "No.", refund("B1", 20), "Done.");
    await open({ context: { role: "customer" } }).say("Refund B1.");
    await open({ context: { role: "clerk" }, thread: "chat-2" }).say("Refund B1.");
    expect(refunds).toEqual([{ order: "B1", amount: 20 }]);
  });

  test("the model cannot claim what is looked up, and a failed look-up refuses", async () => {
    const { model, chat, shop } = shopChat(variant, { mode: "skip", grants: SMALL });
    model.script(toolCall("refund", { order: "B1", amount: 10, customer: "ann" }), refund("Z9", 10), "No.");
    await chat.say("Refund them.");
    expect(shop.requests).toEqual([]);
    expect(model.results[0]?.text).toContain("Missing: refund Shop:Customer(bob)::Amount(10)");
    expect(model.results[1]?.text).toContain("could not be worked out");
  });

  test.each(["wipe", "invented", "constructor", "__proto__"])(
    "%s has no signature, so it does not run even in yolo mode",
    async (name) => {
      const { model, chat, shop } = shopChat(variant, { mode: "yolo", askable: "all" });
      model.script(toolCall(name), "I cannot.");
      expect(await chat.say("Go on.")).toEqual({ text: "I cannot.", questions: [] });
      expect(shop.requests).toEqual([]);
      expect(model.results).toMatchObject([
        { text: expect.stringMatching(/no tool named|unavailable tool/) },
      ]);
    },
  );

  test("items that are not granted never reach the model, which is told that some are withheld", async () => {
    const { model, chat, guard, told } = shopChat(variant, { grants: "read Shop:Customer(ann)" });
    model.script(toolCall("list_orders"), "You have two.");
    await chat.say("List the orders.");
    expect(told()).toMatch(/A1.*A2.*1 item was withheld/s);
    expect(JSON.stringify(model.requests)).not.toContain("B1");

    await guard.grant("ann", "read Shop:Customer(bob)");
    model.script(toolCall("list_orders"), "There are three.");
    await chat.say("Again.");
    expect(JSON.parse(told() ?? "")).toHaveLength(3);
  });

  describe("a sub-agent", () => {
    function withAssistant(permissions: string) {
      const world = shopChat(variant, { askable: "all" });
      const delegate = { name: "assistant", permissions };
      const ask_assistant = plainTool(
        "Hands a task on",
        z.object({}),
        async () => (await world.open({ delegate }).say("Refund.")).text,
      );
      return { ...world, chat: world.open({ tools: { ...tools, ask_assistant } }) };
    }

    test("is held to what was delegated, and nobody is asked to widen that", async () => {
      const { model, chat, guard, refunds } = withAssistant(SMALL);
      await guard.grant("ann", "refund Shop:Customer(?)");
      model.script(
        toolCall("ask_assistant"),
        refund("A1", 10),
        refund("B1", 10),
        ({ results }) => results[1]?.text ?? "",
      );
      model.script(refund("B1", 99), "Done.");
      expect((await chat.say("Refund both.")).questions).toEqual([]);
      expect(model.results[0]?.text).toContain(
        "Not delegated to this agent: refund Shop:Customer(bob)::Amount(10)",
      );
      expect(refunds).toEqual([
        { order: "A1", amount: 10 },
        { order: "B1", amount: 99 },
      ]);
    });

    test("holds no more than its parent, and spends its parent's uses", async () => {
      const { model, chat, guard, refunds } = withAssistant("refund Shop:Customer(?)");
      await guard.setMode("ann", "skip");
      await guard.grant("ann", SMALL, { uses: 1 });
      model.script(
        toolCall("ask_assistant"),
        refund("B1", 10),
        refund("A1", 10),
        "One of two.",
        refund("A2", 10),
        "Done.",
      );
      expect((await chat.say("Refund them.")).text).toBe("Done.");
      expect(refunds).toEqual([{ order: "A1", amount: 10 }]);
    });
  });
});
