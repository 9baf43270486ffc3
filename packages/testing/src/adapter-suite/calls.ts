import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Check } from "./chat.ts";

const ALL = "read Shop:Order(?)";
/** Time for an abort to cross a transport. */
const CROSSING = 150;

export const CALLS: Record<string, Check> = {
  "a call is refused, with what it lacks, until that is granted": {
    async run(chat) {
      await chat.send("view a");
      chat.assertFinished(/Permission denied.*read Shop:Order\(a\)/s);
      await chat.guard.grant("ann", "read Shop:Order(a)");
      await chat.send("view a");
      chat.assertFinished(/result of a/, "view a");
    },
  },

  "a refusal leaves the parallel calls alone": {
    options: { grants: "read Shop:Order(a)" },
    async run(chat) {
      await chat.send("view b", "view a");
      chat.assertFinished(/Permission denied.*\n.*result of a/s, "view a");
    },
  },

  "a tool with no signature is refused, and nobody is asked": {
    options: { grants: ALL, askable: "all" },
    async run(chat) {
      await chat.send("wipe a", "view a");
      chat.assertFinished(/Permission denied/, "view a");
      assert.deepEqual(await chat.guard.requests("ann"), []);
    },
  },

  "parallel calls take one use each, and no more than there are": {
    async run(chat) {
      await chat.guard.grant("ann", ALL, { uses: 3 });
      await chat.send(...Array<string>(5).fill("view a"));
      chat.assertFinished(/Permission denied/, "view a", "view a", "view a");
      assert.deepEqual(await chat.guard.grants("ann"), []);
    },
  },

  "a rule counts a call that is done, and not one that failed": {
    options: {
      grants: "refund Shop:Order(?)",
      policy: "rule look: forbid call refund unless seen done call view",
    },
    async run(chat) {
      await chat.guard.grant("ann", ALL);
      await chat.send("view broken");
      await chat.send("refund a");
      chat.assertFinished(/Rule look/, "view broken");
      await chat.send("view a");
      await chat.send("refund a");
      chat.assertFinished(/result of a/, "view broken", "view a", "refund a");
    },
  },

  "a rule counts each failure and each refusal once": {
    options: {
      grants: ALL,
      mode: "skip",
      policy: `rule failures per thread: forbid call view when count failed call view within 1h > 1
               rule refusals per thread: forbid call list when count denied call refund within 1h > 1`,
    },
    async run(chat) {
      await chat.send("view broken", "refund a");
      await chat.send("view a", "list a");
      chat.assertRan("view broken", "view a", "list a");
      await chat.send("view broken", "refund a");
      await chat.send("view b", "list b");
      chat.assertFinished(/Rule failures.*Rule refusals/s, "view broken", "view a", "list a", "view broken");
    },
  },

  "a result is cut down to the items that are granted, and says so": {
    options: { grants: "read Shop:Order(a)" },
    async run(chat) {
      await chat.send("list all");
      chat.assertFinished(/1 item was withheld/, "list all");
      assert.match(chat.told, /note of a/);
      assert.doesNotMatch(chat.told, /note of b/);
      await chat.guard.grant("ann", ALL);
      await chat.send("list all");
      assert.match(chat.told, /note of a.*note of b/s);
    },
  },

  "nothing runs in an outage, which is told from a refusal and names no host": {
    options: { grants: ALL },
    async run(chat) {
      chat.isDown = true;
      await chat.send("view a");
      chat.assertFinished(/not a refusal/);
      assert.doesNotMatch(chat.told, /db\.internal/);
      chat.isDown = false;
      await chat.send("view a");
      chat.assertFinished(/result of a/, "view a");
    },
  },

  "a call that is aborted while it is decided neither runs nor takes a use": {
    async run(chat) {
      await chat.guard.grant("ann", ALL, { uses: 1 });
      chat.onDeciding = async () => {
        chat.controller.abort();
        await sleep(CROSSING);
      };
      await chat.attempt(() => chat.send("view a"));
      await sleep(2 * CROSSING);
      assert.ok(chat.controller.signal.aborted);
      chat.onDeciding = undefined;
      chat.controller = new AbortController();
      await chat.send("view b");
      chat.assertFinished(/result of b/, "view b");
    },
  },
};
