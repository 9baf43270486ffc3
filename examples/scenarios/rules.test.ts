import { fakeClock, toolCall } from "@ac4a/testing";
import { describe, expect, test } from "vitest";
import { VARIANTS } from "../agents/test/stage.ts";
import { shopChat } from "./test/set-up.ts";
import { refund } from "./test/shop.ts";

const granted = { grants: ["refund Shop:Customer(?)", "read Shop:Customer(?)"], askable: "all" } as const;

describe.each(VARIANTS)("$name", (variant) => {
  describe("a forbid rule", () => {
    test("refuses what is granted, in yolo mode too, and is put to nobody", async () => {
      const policy = "rule look_first: forbid call refund unless seen done call list_orders";
      const { model, chat, guard, refunds } = shopChat(variant, { ...granted, policy, mode: "yolo" });
      model.script(refund("A1", 10), toolCall("list_orders"), refund("A1", 20), "Done.");
      expect((await chat.say("Refund A1.")).questions).toEqual([]);
      expect(model.results[0]?.text).toMatch(/Permission denied.*look_first/);
      expect(refunds).toEqual([{ order: "A1", amount: 20 }]);
      expect(await guard.requests("ann")).toEqual([]);
    });

    test("holds a cap across parallel calls and across chats, until its window has passed", async () => {
      const clock = fakeClock();
      const policy =
        "rule cap per principal: forbid call refund when sum $x of call refund(amount: $x) within 24h > 100";
      const { model, chat, open, refunds } = shopChat(variant, { ...granted, policy, clock });
      model.script([refund("A1", 60), refund("A2", 60)], "One of two.", refund("B1", 60), "Not today.");
      await chat.say("Refund both.");
      await open({ thread: "chat-2" }).say("Refund B1.");
      expect(refunds).toHaveLength(1);

      clock.advance("25h");
      model.script(refund("B1", 60), "Done.");
      await chat.say("Refund B1.");
      expect(refunds).toHaveLength(2);
    });
  });

  describe("an ask rule", () => {
    const large = "ask call refund(amount: $x) where $x > 100";

    test("asks about each call that is granted, even after an always", async () => {
      const { model, chat, refunds } = shopChat(variant, { ...granted, policy: `rule large: ${large}` });
      model.script(refund("A1", 100), refund("A2", 101), refund("A2", 101), "Two of three.");
      expect((await chat.say("Refund them.")).questions).toMatchObject([{ rules: ["large"], missing: [] }]);
      expect(refunds).toHaveLength(1);
      expect((await chat.answer("always")).questions).toMatchObject([{ rules: ["large"] }]);
      await chat.answer("deny");
      expect(refunds.map(({ amount }) => amount)).toEqual([100, 101]);
    });

    test("that names a role goes past the chat, and takes a yes from someone with that role", async () => {
      const { model, chat, guard, refunds } = shopChat(variant, {
        ...granted,
        policy: `rule large by manager: ${large}`,
      });
      model.script(refund("A1", 500), "Please wait.");
      expect((await chat.say("Refund A1.")).questions).toEqual([]);
      const id = (await guard.requests("ann"))[0]?.id ?? "";
      await expect(guard.answer("ann", id, "once", { by: { id: "ann" } })).rejects.toThrow("manager");
      expect(refunds).toEqual([]);

      await guard.answer("ann", id, "once", { by: { id: "maria", roles: ["manager"] } });
      model.script(refund("A1", 500), "Done.");
      await chat.say("It is approved.");
      expect(refunds).toEqual([{ order: "A1", amount: 500 }]);
    });
  });
});
