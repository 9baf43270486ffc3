import { createGuard, defineApp, memoryStore, text } from "@ac4a/core";
import { expect, test } from "vitest";
import { Ledger } from "./ledger.ts";

const Docs = defineApp("Docs", { actions: ["write"], resources: { Doc: text() } });

test.each([true, false])(
  "a write that ends after a refusal is told of if it succeeded: %s",
  async (succeeded) => {
    const guard = createGuard({ apps: [Docs], store: memoryStore(), tools: {} });
    await guard.grant("ann", "write Docs:Doc(a)");
    const ledger = new Ledger(guard.thread("ann", "chat"), 1_000);
    await ledger.inTurn(
      () => true,
      async () => {
        const post = { tool: "POST /comment", args: {}, needs: "write Docs:Doc(a)", isWrite: true };
        const admission = await ledger.admitRequest(post);
        ledger.refuse("The second press did not run.");
        await ledger.endRequest(admission, succeeded);
      },
    );
    expect(ledger.notices.take().join().includes("POST /comment was sent and has succeeded")).toBe(succeeded);
  },
);
