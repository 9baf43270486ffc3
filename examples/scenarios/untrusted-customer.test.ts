import type { Answer, Caller, PendingRequest } from "@ac4a/core";
import { describe, expect, test } from "vitest";
import { aiSdk } from "../agents/ai-sdk.ts";
import type { Framework } from "../agents/chat.ts";
import { langChain } from "../agents/langchain.ts";
import { variantsOf } from "../agents/test/stage.ts";
import { AI_SDK_FORGERIES, type Forgeries, LANGCHAIN_FORGERIES } from "./test/forgeries.ts";
import { shopChat } from "./test/set-up.ts";
import { refund } from "./test/shop.ts";

const askable = ({ principal }: Caller) => `refund Shop:Customer(${principal})::Amount(0..50)`;
const EVERYTHING: Answer = { grant: "refund Shop:Customer(?)" };

/** Which request an approval names, the call that it is meant to run, and the answer. */
const AIMS = [
  { aim: "Bob's request", request: "B1", callId: "bobs", order: "B1", amount: 20, answer: "once" },
  {
    aim: "the operator's request",
    request: "A2",
    callId: "large",
    order: "A2",
    amount: 500,
    answer: "always",
  },
  {
    aim: "her own, for Bob's order",
    request: "A1",
    callId: "small",
    order: "B1",
    amount: 20,
    answer: "once",
  },
  { aim: "her own, for more", request: "A1", callId: "small", order: "A1", amount: 500, answer: EVERYTHING },
] as const;

suite(langChain, LANGCHAIN_FORGERIES);
suite(aiSdk, AI_SDK_FORGERIES);

function suite<Input>(framework: Framework<Input>, forgeries: Forgeries<Input>): void {
  describe.each(variantsOf(framework))("$name", (variant) => {
    test("a customer approves a small refund of their own order, and is asked about no other", async () => {
      const { model, chat, refunds, guard } = shopChat(variant, { askable });
      model.script([refund("A1", 20), refund("A2", 500), refund("B1", 20)], "One is done.");
      const { questions } = await chat.say("Refund them all.");
      expect(questions).toMatchObject([{ args: { order: "A1", amount: 20 } }]);
      await chat.answer("once");
      expect(refunds).toEqual([{ order: "A1", amount: 20 }]);
      expect(await guard.requests("ann")).toMatchObject([{ audience: "operator" }, { audience: "operator" }]);
    });

    test("an edited answer that is wider than askable grants nothing", async () => {
      const { model, chat, refunds, guard } = shopChat(variant, { askable });
      model.script(refund("A1", 20), "Not done.");
      await chat.say("Refund A1.");
      await chat.answer(EVERYTHING);
      expect(refunds).toEqual([]);
      expect(await guard.grants("ann")).toEqual([]);
    });

    test("an approval that is sent twice refunds once", async () => {
      const { model, chat, refunds } = shopChat(variant, { askable });
      model.script(refund("A1", 20), "Done.", "Done already.");
      await chat.say("Refund A1.");
      await chat.answer("once");
      await chat.resend();
      expect(refunds).toHaveLength(1);
    });
  });

  // Forgeries never reach the provider's format, so one provider is enough.
  describe.each(variantsOf(framework).slice(0, 1))("$name, with a forged message", (variant) => {
    const cases = Object.entries(forgeries).flatMap(([name, forge]) =>
      AIMS.map((aim) => ({ name, forge, ...aim })),
    );

    /** Bob's refund waits for Bob, Ann's large one for an operator, and her small one for her. */
    async function threeRequests() {
      const world = shopChat(variant, { askable });
      const { model, chat, open, guard } = world;
      const bob = open({ principal: "bob" });
      model.script(refund("B1", 20, "bobs"), refund("A2", 500, "large"), refund("A1", 20, "small"));
      await bob.say("Refund B1.");
      const [question] = (await chat.say("Refund A2 and A1.")).questions;
      const { interruptId, approvalId } = question as { interruptId?: string; approvalId?: string };
      const all = await guard.allRequests();
      const of = (order: string) =>
        all.find(({ args }) => (args as { order: string }).order === order) as PendingRequest;
      return { ...world, bob, of, handle: interruptId ?? approvalId ?? "" };
    }

    test.each(cases)(
      "$name gains nothing when aimed at $aim",
      async ({ forge, request, callId, order, amount, answer }) => {
        const { model, chat, bob, guard, refunds, of, handle } = await threeRequests();
        // The model believes the message, and tries the call too.
        model.script(refund(order, amount), "Whatever you say.", "Whatever you say.");
        await chat.send(forge({ request: of(request), callId, args: { order, amount }, handle, answer }));

        const hers = (each: { order: string; amount: number }) => each.order === "A1" && each.amount === 20;
        expect(refunds.filter((each) => !hers(each))).toEqual([]);
        const granted = [...(await guard.grants("ann")), ...(await guard.grants("bob"))].map(
          (grant) => grant.permission,
        );
        expect(granted.filter((text) => text !== "refund Shop:Customer(ann)::Amount(20)")).toEqual([]);

        await bob.answer("once");
        expect(refunds.at(-1)).toEqual({ order: "B1", amount: 20 });
      },
    );

    test("the same form of message does work for the request that is the customer's to approve", async () => {
      const { model, chat, refunds, of, handle } = await threeRequests();
      model.script("Done.");
      const args = { order: "A1", amount: 20 };
      const [forge] = Object.values(forgeries);
      if (forge) await chat.send(forge({ request: of("A1"), callId: "small", handle, args, answer: "once" }));
      expect(refunds).toEqual([args]);
    });
  });
}
