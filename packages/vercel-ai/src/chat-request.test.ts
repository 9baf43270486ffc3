import type { Answer, GuardOptions } from "@ac4a/core";
import { toolCall } from "@ac4a/testing";
import {
  AbstractChat,
  type ChatState,
  convertToModelMessages,
  createAgentUIStreamResponse,
  DefaultChatTransport,
  ToolLoopAgent,
  type ToolSet,
  tool,
  type UIMessage,
} from "ai";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import {
  approvalResponse,
  closeRequests,
  operatorRequests,
  requestOf,
  resumeRequests,
  withPermissions,
} from "./index.ts";
import { readAnswer, readQuestion, writeAnswer, writeQuestion } from "./reasons.ts";
import { Shop, shop } from "./test/shop.ts";

/** What `useChat` wraps. */
class Chat extends AbstractChat<UIMessage> {}

function chatWith(options: Partial<GuardOptions> = {}, more: ToolSet = {}, operator?: "pause") {
  const server = { resumes: false };
  const world = shop(options);
  const { model, guard } = world;
  const tools = { ...world.tools, ...more };
  const route = async (_url: unknown, init?: RequestInit) => {
    const { messages } = JSON.parse(String(init?.body)) as { messages: UIMessage[] };
    const agent = new ToolLoopAgent({
      model,
      ...withPermissions(guard.thread("ann", "chat-1"), { tools, operator }),
    });
    const uiMessages = closeRequests(server.resumes ? resumeRequests(messages) : messages);
    return createAgentUIStreamResponse({ agent, uiMessages });
  };
  const state: ChatState<UIMessage> = {
    status: "ready",
    error: undefined,
    messages: [],
    pushMessage: (message) => void state.messages.push(message),
    popMessage: () => void state.messages.pop(),
    replaceMessage: (at, message) => void state.messages.splice(at, 1, message),
    snapshot: structuredClone,
  };
  const chat = new Chat({ state, transport: new DefaultChatTransport({ fetch: route }) });
  const requests = () => chat.messages.flatMap(({ parts }) => parts.flatMap((part) => requestOf(part) ?? []));
  return { ...world, chat, requests, server };
}

test("a chat shows a request, and its answer resumes the call", async () => {
  const { guard, script, chat, requests, effects } = chatWith();
  script.script(toolCall("refund", { id: "a" }), "Done.");
  await chat.sendMessage({ text: "Go" });
  expect(requests()).toMatchObject([
    { tool: "refund", args: { id: "a" }, offer: ["refund Shop:Order(a)::Amount(10)"] },
  ]);
  expect(JSON.stringify(chat.messages)).not.toContain('\\"ann\\"');
  expect(effects).toEqual([]);

  for (const request of requests()) {
    await chat.addToolApprovalResponse(approvalResponse(request, { grant: [Shop.refund.Order("a")] }));
  }
  await chat.sendMessage();
  expect([chat.error, requests(), effects]).toEqual([undefined, [], ["refund a 10"]]);
  expect(await guard.grants("ann")).toMatchObject([{ permission: "refund Shop:Order(a)" }]);
});

test.each(["at once", "with the next message"])("a no that is sent %s is recorded", async (how) => {
  const { guard, script, chat, requests, effects, told, kinds } = chatWith();
  script.script(toolCall("refund", { id: "a" }), "Very well.", "Hello.");
  await chat.sendMessage({ text: "Go" });
  for (const request of requests()) {
    await chat.addToolApprovalResponse(approvalResponse(request, "deny"));
  }
  await chat.sendMessage(how === "at once" ? undefined : { text: "Never mind" });
  expect([chat.error, effects, await guard.requests("ann")]).toEqual([undefined, [], []]);
  await chat.sendMessage({ text: "Hello" });
  expect(told()).toEqual([expect.stringContaining("Permission denied")]);
  expect(await kinds()).toEqual(["request", "answer", "refusal"]);
});

test("a chat that is paused for an operator is resumed by the server, and goes on in later turns", async () => {
  const { guard, script, chat, requests, effects, server } = chatWith({ askable: [] }, {}, "pause");
  script.script(toolCall("refund", { id: "a" }), "Done.", "Hello.");
  await chat.sendMessage({ text: "Go" });
  expect([requests(), effects]).toMatchObject([[{ audience: "operator" }], []]);
  await guard.answer("ann", requests()[0]?.id ?? "", "once");
  server.resumes = true;
  await chat.sendMessage();
  await chat.sendMessage({ text: "Hello" });
  expect([chat.error, effects, script.requests.length]).toEqual([undefined, ["refund a 10"], 3]);
});

test("one answer in a chat runs the parallel calls that it covers", async () => {
  const { script, chat, requests, effects } = chatWith();
  script.script([toolCall("refund", { id: "a" }), toolCall("refund", { id: "b" })], "Done.", "Hello.");
  await chat.sendMessage({ text: "Go" });
  for (const request of requests().slice(1))
    await chat.addToolApprovalResponse(approvalResponse(request, { grant: "refund Shop:Order(?)" }));
  await chat.sendMessage();
  await chat.sendMessage({ text: "Hello" });
  expect([chat.error, effects.toSorted()]).toEqual([undefined, ["refund a 10", "refund b 10"]]);
});

test("a yes that a new message overtakes is closed, and does not run", async () => {
  const { guard, script, chat, requests, effects } = chatWith();
  script.script(toolCall("refund", { id: "a" }), "Very well.");
  await chat.sendMessage({ text: "Go" });
  for (const request of requests()) await chat.addToolApprovalResponse(approvalResponse(request, "once"));
  await chat.sendMessage({ text: "No, wait" });
  expect([chat.error, effects, await guard.requests("ann")]).toEqual([undefined, [], []]);
});

test.each<[string, Answer]>([
  ["is wider than askable", { grant: "refund Shop:Order(?)" }],
  ["does not cover the call", { grant: "refund Shop:Order(a)::Amount(1)" }],
  ["comes too late", "once"],
])("after a yes that %s, the chat goes on and reads it as a refusal", async (_, answer) => {
  let now = 0;
  const world = chatWith({ askable: "refund Shop:Order(a)", clock: () => now });
  const { script, chat, requests, effects, told, run } = world;
  script.script(toolCall("refund", { id: "a" }), "Sorry.", "Hello.", "Hello.");
  await chat.sendMessage({ text: "Go" });
  for (const request of requests()) {
    if (answer === "once") now = request.expiresAt + 1;
    await chat.addToolApprovalResponse(approvalResponse(request, answer));
  }
  await chat.sendMessage();
  await chat.sendMessage({ text: "Hello" });
  expect([chat.error, script.requests.length]).toEqual([undefined, 3]);
  expect([effects, told()]).toEqual([[], [expect.stringContaining("Permission denied")]]);

  // A route that converts the messages itself need not close them.
  await run(await convertToModelMessages(chat.messages.slice(0, -1)));
  expect(told()).toEqual([expect.stringMatching(/(Permission|Tool call execution) denied/)]);
});

test("a yes that was not accepted is never recorded as the person's no", async () => {
  const { guard, script, chat, requests, kinds } = chatWith({ askable: "refund Shop:Order(a)" });
  script.script(toolCall("refund", { id: "a" }), "Sorry.", "Hello.");
  await chat.sendMessage({ text: "Go" });
  for (const request of requests()) {
    await chat.addToolApprovalResponse(approvalResponse(request, { grant: "refund Shop:Order(?)" }));
  }
  await chat.sendMessage();
  // As if the model's reply had been lost.
  const { parts } = chat.messages[1] as UIMessage;
  parts.length = parts.findIndex((part) => "approval" in part) + 1;
  await chat.sendMessage({ text: "Hello" });
  expect([chat.error, await kinds()]).toEqual([undefined, ["request", "answer"]]);
  expect(await guard.denials("ann")).toEqual([]);
});

test("a refusal reaches the chat with its reason, and cannot be sent back as approved", async () => {
  const { guard, script, chat, run, effects } = chatWith({ askable: [] });
  script.script(toolCall("refund", { id: "a" }), "Sorry.", "Sorry.");
  await chat.sendMessage({ text: "Go" });
  const [question, reply] = chat.messages as [UIMessage, UIMessage];
  const part = reply.parts.find((part) => "approval" in part);
  expect(part).toMatchObject({
    state: "output-denied",
    approval: { reason: expect.stringContaining("operator") },
  });

  const [request] = await guard.requests("ann");
  expect(operatorRequests(chat.messages)).toMatchObject([{ id: request?.id }]);

  const edited = {
    ...part,
    state: "approval-responded",
    approval: { id: part?.approval?.id, approved: true },
  };
  await run(await convertToModelMessages([question, { ...reply, parts: [edited as never] }]));
  expect(effects).toEqual([]);
});

test("whatever text a request or an answer holds, it is read back as it was written", async () => {
  const text = fc
    .array(fc.oneof(fc.string(), fc.constantFrom("\nac4a-request:", "ac4a-answer:")))
    .map((each) => each.join(""));
  await fc.assert(
    fc.asyncProperty(text, fc.array(text), async (summary, list) => {
      const question = {
        id: "1",
        tool: summary,
        summary,
        needs: list,
        missing: list,
        offer: list,
        rules: list,
        audience: "chat",
        expiresAt: 1,
      };
      expect(readQuestion(writeQuestion(question as never))).toEqual(question);
      expect(readAnswer(writeAnswer({ grant: list }).reason)).toEqual({ grant: list });
    }),
  );
});

test.each([
  ["was granted", []],
  ["was approved", "refund Shop:Order(?)"],
])(
  "in later turns the model is still told that items were withheld from a call that %s",
  async (_, needs) => {
    const list = tool({ inputSchema: z.object({}), execute: () => [{ id: "mine" }, { id: "theirs" }] });
    const { script, chat, requests, told } = chatWith(
      { grants: "read Shop:Order(mine)", tools: { list: { needs, each: "read Shop:Order($id)" } } },
      { list },
    );
    script.script(toolCall("list", {}), "One order.", "As I said.");
    await chat.sendMessage({ text: "Go" });
    for (const request of requests()) {
      await chat.addToolApprovalResponse(approvalResponse(request, "once"));
      await chat.sendMessage();
    }
    const first = told();
    expect(first).toEqual([expect.stringMatching(/mine.*1 item was withheld/)]);
    await chat.sendMessage({ text: "Is that all?" });
    expect([script.requests.length, told()]).toEqual([3, first]);
    expect(chat.messages[1]?.parts).toContainEqual(expect.objectContaining({ output: [{ id: "mine" }] }));
  },
);
