import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Answer, createGuard } from "@ac4a/core";
import { sqliteStore } from "@ac4a/core/sqlite";
import { mockNetwork, scriptedModel, toolCall } from "@ac4a/testing";
import { createOpenAI } from "@ai-sdk/openai";
import { expect, onTestFinished, test, vi } from "vitest";
import config from "./ac4a.config.ts";
import { openDesk } from "./desk.ts";
import { shopApi } from "./shop.ts";

const REFUND = { orderId: "A2", amount: 320 };

/** Ann's chat is paused for a large refund. The model never repeats the call, and passes on what it is told. */
async function pausedChat() {
  const shop = shopApi();
  const script = scriptedModel([toolCall("refund", REFUND), ({ results }) => results.at(-1)?.text ?? ""]);
  const network = mockNetwork(shop, script);
  const folder = mkdtempSync(join(tmpdir(), "support-bot-"));
  const model = createOpenAI({ baseURL: script.url, apiKey: "none" })("gpt-4.1");
  const replies: string[] = [];
  const open = () => openDesk(folder, model, (_, text) => replies.push(text));
  let desk = open();
  const dashboard = createGuard({ ...config, store: sqliteStore(join(folder, "ac4a.db")) });
  onTestFinished(async () => {
    await Promise.all([desk.close(), dashboard.close()]);
    network.close();
    rmSync(folder, { recursive: true });
  });
  await desk.say("ann", "The espresso machine leaks.");
  expect([replies.splice(0), shop.state.refunds]).toEqual([[expect.stringContaining("manager")], []]);
  const [{ id = "" } = {}] = await dashboard.requests("ann");
  return {
    refunds: shop.state.refunds,
    say: (words: string) => desk.say("ann", words),
    answer: (answer: Answer) =>
      dashboard.answer("ann", id, answer, { by: { id: "maria", roles: ["manager"] } }),
    async restart(meanwhile?: () => Promise<void>) {
      await desk.close();
      await meanwhile?.();
      desk = open();
    },
    reply: () => vi.waitUntil(() => replies.shift(), { timeout: 30_000 }),
    ending: () => dashboard.waitFor("ann", id),
  };
}

type Chat = Awaited<ReturnType<typeof pausedChat>>;

test.each<[string, (chat: Chat) => Promise<void>]>([
  ["while the server runs", (chat) => chat.answer("once")],
  ["after a restart", (chat) => chat.restart().then(() => chat.answer("once"))],
  ["while the server is down", (chat) => chat.restart(() => chat.answer("once"))],
])("a manager's yes %s resumes the chat by itself, once", async (_, approve) => {
  const chat = await pausedChat();
  await approve(chat);
  expect([await chat.reply(), chat.refunds]).toEqual(['{"id":1}', [REFUND]]);
  await chat.restart();
  await chat.restart();
  expect(chat.refunds).toEqual([REFUND]);
});

test("a manager's no resumes the chat with its reason", async () => {
  const chat = await pausedChat();
  await chat.answer({ deny: "The warranty has ended." });
  expect([await chat.reply(), chat.refunds]).toEqual([
    expect.stringContaining("The warranty has ended."),
    [],
  ]);
});

test("a new message withdraws the request", async () => {
  const chat = await pausedChat();
  await chat.say("Never mind, it was the lid.");
  expect([await chat.ending(), chat.refunds]).toEqual([{ state: "withdrawn" }, []]);
});
