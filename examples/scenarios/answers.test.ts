import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Answer, PendingRequest } from "@ac4a/core";
import { sqliteStore } from "@ac4a/core/sqlite";
import { fakeClock } from "@ac4a/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { VARIANTS } from "../agents/test/stage.ts";
import { shopChat, shopGuard } from "./test/set-up.ts";
import { refund } from "./test/shop.ts";

const MISSING = "refund Shop:Customer(ann)::Amount(20)";
const A1 = { order: "A1", amount: 20 };

describe.each(VARIANTS)("$name", (variant) => {
  async function paused(options: Parameters<typeof shopChat>[1] = {}) {
    const world = shopChat(variant, { askable: "all", ...options });
    world.model.script(refund("A1", 20), "Finished.");
    const { questions } = await world.chat.say("Refund A1.");
    expect(questions).toMatchObject([{ tool: "refund", args: A1, missing: [MISSING] }]);
    expect(world.shop.requests).toEqual([]);
    return { ...world, id: questions[0]?.id ?? "" };
  }

  describe("the person in the chat", () => {
    test.each<[Answer, string[]]>([
      ["once", []],
      ["thread", ["chat-1"]],
      ["always", ["chat-1", "chat-2"]],
      [{ grant: "refund Shop:Customer(ann)::Amount(0..50)", uses: 2 }, ["chat-1"]],
    ])("answers %j: the call runs, and runs again unasked in %j", async (answer, expected) => {
      const { model, chat, open, refunds } = await paused();
      expect(await chat.answer(answer)).toEqual({ text: "Finished.", questions: [] });
      expect(refunds).toEqual([A1]);

      const unasked: string[] = [];
      for (const [name, each] of [
        ["chat-1", chat],
        ["chat-2", open({ thread: "chat-2" })],
      ] as const) {
        model.script(refund("A1", 20), "Finished.");
        if ((await each.say("Again.")).questions.length) await each.answer("deny");
        else unasked.push(name);
      }
      expect(unasked).toEqual(expected);
      expect(refunds).toHaveLength(1 + expected.length);
    });

    test("says no: nothing is sent, and the question is not put again until they write again", async () => {
      const { model, chat, shop, guard, told, refunds } = shopChat(variant, { askable: "all" });
      model.script(refund("A1", 20), refund("A1", 20), "Still no.", refund("A1", 20), "Finished.");
      await chat.say("Refund A1.");
      expect((await chat.answer("deny")).questions).toEqual([]);
      expect(told()).toContain("A person has said no");
      expect([shop.requests, await guard.requests("ann")]).toEqual([[], []]);
      expect((await chat.say("Refund A1.")).questions).toHaveLength(1);
      await chat.answer("once");
      expect(refunds).toEqual([A1]);
    });

    test("grants less than the call needs: it does not run", async () => {
      const { chat, shop, guard } = await paused();
      await chat.answer({ grant: "refund Shop:Customer(ann)::Amount(0..10)" });
      expect(shop.requests).toEqual([]);
      expect(await guard.grants("ann")).toMatchObject([
        { permission: "refund Shop:Customer(ann)::Amount(0..10)" },
      ]);
    });

    test("says no after a grant has arrived: the no holds", async () => {
      const { chat, shop, guard } = await paused();
      await guard.grant("ann", MISSING);
      await chat.answer("deny");
      expect(shop.requests).toEqual([]);
    });

    test("says yes after the request has expired: it does not run", async () => {
      const clock = fakeClock();
      const { chat, shop, told } = await paused({ clock, requestsExpireIn: "1h" });
      clock.advance("2h");
      await chat.answer("once");
      expect(shop.requests).toEqual([]);
      expect(told()).toContain("expired");
    });

    test("writes a new message instead: the call is refused and the chat goes on", async () => {
      const { chat, shop, guard, told } = await paused();
      expect(await chat.say("Forget it.")).toEqual({ text: "Finished.", questions: [] });
      expect(told()).toContain("did not run");
      expect(shop.requests).toEqual([]);
      expect(await guard.requests("ann")).toEqual([]);
    });

    test("answers parallel calls one by one", async () => {
      const { model, chat, refunds } = shopChat(variant, { askable: "all" });
      model.script([refund("A1", 20), refund("A2", 30)], "One of two.");
      expect((await chat.say("Refund both.")).questions).toHaveLength(2);
      await chat.answer(({ missing }) => (missing.includes(MISSING) ? "deny" : "once"));
      expect(refunds).toEqual([{ order: "A2", amount: 30 }]);
      expect(model.results).toHaveLength(2);
    });
  });

  describe("an operator", () => {
    test("gets what is not askable, and their yes lets the same call through once", async () => {
      const { model, chat, guard, refunds, told } = shopChat(variant);
      model.script(refund("A1", 20), "Please wait.");
      expect((await chat.say("Refund A1.")).questions).toEqual([]);
      expect(told()).toContain("waiting for an operator");
      expect(refunds).toEqual([]);

      const [request] = await guard.requests("ann");
      expect(request).toMatchObject({ audience: "operator", args: A1, missing: [MISSING] });
      await guard.answer("ann", request?.id ?? "", "once", { by: { id: "maria" } });
      model.script(refund("A2", 20), refund("A1", 20), refund("A1", 20), "Done.");
      await chat.say("It is approved.");
      expect(refunds).toEqual([A1]);
    });

    test("answers from onAsk, which hears of each request once", async () => {
      const heard: PendingRequest[] = [];
      const onAsk = (request: PendingRequest) => (heard.push(request) === 1 ? "once" : "deny");
      const { model, chat, refunds } = shopChat(variant, { onAsk });
      model.script(refund("A1", 20), refund("B1", 20), "One of two.");
      await chat.say("Refund both.");
      expect(refunds).toEqual([A1]);
      expect(heard).toHaveLength(2);
    });
  });

  test.each([
    ["once", [A1]],
    ["deny", []],
  ] as const)(
    "a request is made on one server, answered %s on a second and resumed on a third",
    async (answer, expected) => {
      const folder = mkdtempSync(join(tmpdir(), "ac4a-"));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      const shared = () => ({ store: sqliteStore(join(folder, "ac4a.db")), askable: "all" as const });
      const { chat, guard: first, refunds, id } = await paused(shared());
      await first.close();

      const second = shopGuard(shared());
      await second.answer("ann", id, answer, { by: { id: "maria" } });
      await second.close();

      const third = shopGuard(shared());
      onTestFinished(() => third.close());
      chat.moveTo(third);
      expect((await chat.answer("once")).text).toBe("Finished.");
      expect(refunds).toEqual(expected);
      expect(await third.requests("ann")).toEqual([]);
    },
  );
});
