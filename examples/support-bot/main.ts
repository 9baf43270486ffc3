import { createGuard } from "@ac4a/core";
import { mockNetwork, type Step, scriptedModel, toolCall } from "@ac4a/testing";
import { aiSdk } from "../agents/ai-sdk.ts";
import { scripted } from "../agents/chat.ts";
import config from "./ac4a.config.ts";
import { shopApi } from "./shop.ts";
import { tools } from "./tools.ts";

const [shop, model] = [shopApi(), scriptedModel()];
const network = mockNetwork(shop, model);
const guard = createGuard(config);
const chat = aiSdk.chat({
  guard,
  tools,
  principal: "ann",
  thread: "ticket-1",
  context: { role: "customer" },
  model: scripted("openai", model.url),
});

/** The scripted model makes one call, and repeats what it is told. */
async function say(words: string, call: Step): Promise<void> {
  model.script(call, ({ results }) => results.at(-1)?.text ?? "");
  console.log(`Ann: ${words}\nBot: ${(await chat.say(words)).text}\n`);
}

const largeRefund = toolCall("refund", { orderId: "A2", amount: 320 });
await say("What did I order?", toolCall("list_orders"));
await say("The kettle leaks.", toolCall("refund", { orderId: "A1", amount: 40 }));
await say("So does the espresso machine.", largeRefund);

for (const { id, summary } of await guard.requests("ann")) {
  console.log(`Maria, a manager, approves: ${summary}\n`);
  await guard.answer("ann", id, "once", { by: { id: "maria", roles: ["manager"] } });
}
await say("Any news?", largeRefund);

console.log("Refunds made:", shop.state.refunds);
await guard.close();
network.close();
