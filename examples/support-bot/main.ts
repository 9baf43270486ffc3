import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mockNetwork, type Step, scriptedModel, toolCall } from "@ac4a/testing";
import { createOpenAI } from "@ai-sdk/openai";
import { openDesk } from "./desk.ts";
import { shopApi } from "./shop.ts";

const [shop, script] = [shopApi(), scriptedModel()];
const network = mockNetwork(shop, script);
const model = createOpenAI({ baseURL: script.url, apiKey: "none" })("gpt-4.1");
const folder = mkdtempSync(join(tmpdir(), "support-bot-"));
const print = (_: string, text: string) => console.log(`Bot: ${text}\n`);
let desk = openDesk(folder, model, print);

/** The scripted model makes one call, and repeats what it is told. */
async function say(words: string, call: Step): Promise<void> {
  script.script(call, ({ results }) => results.at(-1)?.text ?? "");
  console.log(`Ann: ${words}`);
  await desk.say("ann", words);
}

await say("What did I order?", toolCall("list_orders"));
await say("The kettle leaks.", toolCall("refund", { orderId: "A1", amount: 40 }));
await say("So does the espresso machine.", toolCall("refund", { orderId: "A2", amount: 320 }));

console.log("The server restarts.\n");
await desk.close();
const resumed = Promise.withResolvers<string>();
desk = openDesk(folder, model, (_, text) => resumed.resolve(text));

for (const { id, summary } of await desk.guard.requests("ann")) {
  console.log(`Maria, a manager, approves: ${summary}\n`);
  await desk.guard.answer("ann", id, "once", { by: { id: "maria", roles: ["manager"] } });
}
print("ann", await resumed.promise);

console.log("Refunds made:", shop.state.refunds);
await desk.close();
network.close();
rmSync(folder, { recursive: true });
