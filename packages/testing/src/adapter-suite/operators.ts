import assert from "node:assert/strict";
import type { Check } from "./chat.ts";

const PAUSING = { needs: ["operator"], options: { operator: "pause" } } as const;

export const OPERATORS: Record<string, Check> = {
  "an operator's yes lets the same call through once, when it is made again": {
    async run(chat) {
      await chat.send("view a");
      chat.assertFinished(/waiting for an operator/);
      await chat.answerAsOperator("once");
      await chat.send("view a");
      await chat.send("view a");
      chat.assertFinished(/waiting for an operator/, "view a");
    },
  },

  "an operator's no holds for the missing permissions, with its reason, until it is lifted": {
    async run(chat) {
      await chat.send("view a");
      await chat.answerAsOperator({ deny: "Not hers." });
      await chat.send("compare a b");
      chat.assertFinished(/Not hers\./);
      const [denial] = await chat.guard.denials("ann");
      await chat.guard.lift("ann", denial?.id ?? "none");
      await chat.send("view a");
      await chat.answerAsOperator("once");
      await chat.send("view a");
      chat.assertFinished(/result of a/, "view a");
    },
  },

  "an operator's no to a rule's question holds for those arguments, and the third closes it": {
    options: { grants: "refund Shop:Order(?)", policy: "rule r by manager: ask call swap" },
    async run(chat) {
      for (const other of ["x", "y", "z"]) {
        await chat.send(`swap a ${other}`);
        await chat.answerAsOperator("deny");
        await chat.send(`swap a ${other}`);
        chat.assertFinished(/said no/);
      }
      await chat.send("swap a w");
      chat.assertFinished(/said no/);
    },
  },

  "a run pauses for an operator, and the same call goes on once, also after a restart": {
    ...PAUSING,
    async run(chat) {
      await chat.send("view a");
      const [id] = chat.assertPaused("operator");
      chat.restart();
      const ending = chat.guard.waitFor("ann", id);
      await chat.answerAsOperator("always");
      assert.equal((await ending).by, "maria");
      chat.assertRan();
      const { turn } = chat;
      await chat.resume();
      chat.assertFinished(/result of a/, "view a");
      chat.turn = turn;
      await chat.attempt(() => chat.resume());
      chat.assertRan("view a");
    },
  },

  "a run that pauses for an operator hears the reason for a no": {
    ...PAUSING,
    async run(chat) {
      await chat.send("view a");
      await chat.answerAsOperator({ deny: "Too late." });
      await chat.resume();
      chat.assertFinished(/Too late\./);
    },
  },

  "the chat cannot answer in an operator's place": {
    ...PAUSING,
    async run(chat) {
      await chat.send("view a");
      chat.assertPaused("operator");
      await chat.attempt(() => chat.answer("always"));
      chat.assertRan();
      assert.deepEqual(await chat.guard.grants("ann"), []);
      await chat.send("view a");
      await chat.answerAsOperator("once");
      await chat.resume();
      chat.assertFinished(/result of a/, "view a");
    },
  },
};
