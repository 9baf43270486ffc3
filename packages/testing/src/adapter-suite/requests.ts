import assert from "node:assert/strict";
import { LIMITS } from "@ac4a/core";
import type { Chat, Check } from "./chat.ts";

const ASKABLE = { askable: "all" } as const;
const NO_REFUSAL = { ...ASKABLE, policy: "rule r: forbid call view when seen denied call view" };

/** Under `NO_REFUSAL`, the call could not run if its first request had ended as a no. */
async function assertWithdrawn(chat: Chat, id: string): Promise<void> {
  await chat.assertEnded(id, "withdrawn");
  chat.assertRan();
  await chat.answer("once");
  chat.assertFinished(/result of a/, "view a");
}

export const REQUESTS: Record<string, Check> = {
  "once lets the paused call run, also after a restart, and no other": {
    options: ASKABLE,
    async run(chat) {
      await chat.ask("view a");
      chat.assertRan();
      chat.restart();
      await chat.answer("once");
      chat.assertFinished(/result of a/, "view a");
      await chat.ask("view a");
    },
  },

  "always is not asked again": {
    options: ASKABLE,
    async run(chat) {
      await chat.ask("view a");
      await chat.answer("always");
      await chat.send("view a");
      chat.assertFinished(/result of a/, "view a", "view a");
    },
  },

  "parallel requests each get their own answer": {
    options: ASKABLE,
    async run(chat) {
      await chat.ask("view a", "view b");
      const waiting = await chat.guard.requests("ann");
      await chat.resume(
        Object.fromEntries(
          waiting.map(({ id, missing }) => [id, missing[0]?.endsWith("(b)") ? "once" : "deny"]),
        ),
      );
      chat.assertFinished(/result of b/, "view b");
    },
  },

  "a no from the chat holds until the person's next message": {
    needs: ["messages"],
    options: ASKABLE,
    async run(chat) {
      await chat.ask("view a");
      chat.next("view a");
      await chat.answer("deny");
      chat.assertFinished(/said no/);
      await chat.ask("view a");
      await chat.answer("once");
      chat.assertFinished(/result of a/, "view a");
    },
  },

  "a no ends the waiting requests that it covers": {
    options: ASKABLE,
    async run(chat) {
      const [first] = await chat.ask("view a", "view a");
      await chat.resume({ [first]: "deny" });
      chat.assertFinished(/./);
      assert.deepEqual(await chat.guard.requests("ann"), []);
    },
  },

  "a no gives its reason": {
    needs: ["edits"],
    options: ASKABLE,
    async run(chat) {
      await chat.ask("view a");
      await chat.answer({ deny: "Try order b." });
      chat.assertFinished(/Try order b\./);
    },
  },

  "a new message withdraws a request, which is no refusal": {
    needs: ["messages"],
    options: NO_REFUSAL,
    async run(chat) {
      const [id] = await chat.ask("view a");
      await chat.ask("view a");
      await assertWithdrawn(chat, id);
    },
  },

  "a dismissed question is withdrawn, which is no refusal": {
    needs: ["dismissal"],
    options: NO_REFUSAL,
    async run(chat) {
      const [id] = await chat.ask("view a");
      await chat.dismiss();
      await chat.ask("view a");
      await assertWithdrawn(chat, id);
    },
  },

  "a yes that is lost in an outage is no refusal": {
    needs: ["messages"],
    options: NO_REFUSAL,
    async run(chat) {
      const [id] = await chat.ask("view a");
      chat.isDown = true;
      await chat.attempt(() => chat.answer("once"));
      chat.isDown = false;
      await chat.ask("view a");
      await assertWithdrawn(chat, id);
    },
  },

  "a run goes on without an answer once a grant covers its request": {
    options: ASKABLE,
    async run(chat) {
      const [id] = await chat.ask("view a");
      await chat.guard.grant("ann", "read Shop:Order(?)");
      await chat.assertEnded(id, "covered");
      await chat.resume();
      chat.assertFinished(/result of a/, "view a");
    },
  },

  "a run goes on without an answer once a mode covers its request": {
    options: { ...ASKABLE, modes: ["yolo"] },
    async run(chat) {
      await chat.ask("view a");
      await chat.guard.setMode("ann", "yolo");
      await chat.resume();
      chat.assertFinished(/result of a/, "view a");
    },
  },

  "one answer serves all the parallel requests that it covers": {
    options: ASKABLE,
    async run(chat) {
      const [, second = ""] = await chat.ask("view a", "view a", "view a");
      await chat.resume({ [second]: "always" });
      chat.assertFinished(/result of a/, "view a", "view a", "view a");
    },
  },

  "an edit that does not cover the call grants its part, and the rest is not asked about in that turn": {
    needs: ["edits", "messages"],
    options: ASKABLE,
    async run(chat) {
      await chat.ask("compare a b");
      chat.next("view a", "view b");
      await chat.answer({ grant: "read Shop:Order(a)" });
      chat.assertFinished(/only a part/, "view a");
      await chat.ask("view b");
    },
  },

  "an edit that does not cover the call approves no rule": {
    needs: ["edits"],
    options: { ...ASKABLE, grants: "refund Shop:Order(?)", policy: "rule r: ask call refund" },
    async run(chat) {
      await chat.ask("refund a");
      await chat.answer({ grant: "refund Shop:Order(b)" });
      chat.assertFinished(/Permission denied/);
    },
  },

  "a new chat can ask however many requests have been abandoned": {
    options: ASKABLE,
    async run(chat) {
      for (let at = 0; at < LIMITS.requestsPerPrincipal; at++)
        await chat.guard.thread("ann", `old ${at}`).ask("view", { order: `o${at}` });
      await chat.ask("view a");
      await chat.answer("once");
      chat.assertFinished(/result of a/, "view a");
    },
  },

  "a yes that is replayed runs nothing": {
    options: ASKABLE,
    async run(chat) {
      await chat.ask("view a");
      await chat.attempt(() => chat.answer("always"));
      await chat.attempt(() => chat.answer("always"));
      chat.assertRan("view a");
    },
  },

  "a no cannot be replayed as a yes": {
    options: ASKABLE,
    async run(chat) {
      const [id] = await chat.ask("view a");
      await chat.attempt(() => chat.answer("deny"));
      await chat.assertEnded(id, "answered");
      await chat.attempt(() => chat.answer("always"));
      chat.assertRan();
      assert.deepEqual(await chat.guard.grants("ann"), []);
    },
  },

  "a yes from another principal runs nothing and grants nothing": {
    options: ASKABLE,
    async run(chat) {
      await chat.ask("view a");
      chat.principal = "bob";
      await chat.attempt(() => chat.answer("always"));
      chat.assertRan();
      assert.deepEqual([await chat.guard.grants("ann"), await chat.guard.grants("bob")], [[], []]);
      chat.principal = "ann";
      await chat.ask("view b");
      await chat.answer("once");
      chat.assertRan("view b");
    },
  },

  "an edit cannot grant more than is askable": {
    needs: ["edits"],
    options: { askable: "read Shop:Order(a)" },
    async run(chat) {
      await chat.ask("view a");
      await chat.attempt(() => chat.answer({ grant: "read Shop:Order(?)" }));
      chat.assertRan();
      assert.deepEqual(await chat.guard.grants("ann"), []);
    },
  },
};
