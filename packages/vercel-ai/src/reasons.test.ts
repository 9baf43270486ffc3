import type { Answer } from "@ac4a/core";
import { toolCall } from "@ac4a/testing";
import type { ModelMessage } from "ai";
import { expect, test } from "vitest";
import { answerMessage, approvalResponse, type ChatRequest, pendingRequests } from "./index.ts";
import { shop } from "./test/shop.ts";

test("what is no answer fails at once, and leaves the request to be answered", async () => {
  const { script, run, effects } = shop();
  script.script(toolCall("refund", { id: "a" }), "Done.");
  const history = await run("Go");
  const request = pendingRequests(history)[0] as ChatRequest;
  for (const answer of ["no", false, undefined, null, {}, async () => "deny"]) {
    expect(() => answerMessage(request, answer as Answer)).toThrow("Choose from: once, thread, always, deny");
  }
  await run([...history, answerMessage(request, " Once\r\n" as Answer)]);
  expect(effects).toEqual(["refund a 10"]);
});

test("a no is a no to the SDK too, however it is typed", () => {
  expect(approvalResponse({ approvalId: "1" }, "DENY " as Answer)).toMatchObject({ approved: false });
});

test("requests are read from UI messages too, and a whole result is named as a mistake", async () => {
  const { script, run } = shop();
  script.script(toolCall("refund", { id: "a" }));
  const history = await run("Go");
  const [request] = pendingRequests(history) as [ChatRequest];
  const asked = history.flatMap<unknown>(({ content }) => content).at(-1) as { reason: string };
  const part = {
    type: "tool-refund",
    state: "approval-requested",
    toolCallId: request.toolCallId,
    input: request.args,
    approval: { id: request.approvalId, requestReason: asked.reason },
  } as const;
  expect(pendingRequests([{ id: "1", role: "assistant", parts: [part] }])).toEqual([request]);
  const result = { responseMessages: history } as unknown as ModelMessage[];
  expect(() => pendingRequests(result)).toThrow("responseMessages");
});
