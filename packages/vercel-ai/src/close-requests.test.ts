import { toolCall } from "@ac4a/testing";
import type { ModelMessage, UIMessage } from "ai";
import { describe, expect, test } from "vitest";
import { answerMessage, closeRequests, operatorRequests, pendingRequests, resumeRequests } from "./index.ts";
import { shop } from "./test/shop.ts";

const refund = (id: string) => toolCall("refund", { id });
const GO: ModelMessage = { role: "user", content: "Go" };
const IMAGE: ModelMessage = {
  role: "user",
  content: [{ type: "file", mediaType: "image/png", data: "AAAA" }],
};

describe.each(["generateText", "agent.stream"] as const)("%s", (runner) => {
  test.each([
    ["the same text, in a history that keeps only the last", () => [GO], {}],
    ["an image alone", (history: ModelMessage[]) => [...history, IMAGE], {}],
    [
      "with words of the application's",
      (history: ModelMessage[]) => [...history, GO],
      { words: () => ["Go"] },
    ],
  ])("a no holds until the person writes again: %s", async (_, next, settings) => {
    const { script, run, effects, told } = shop({}, runner);
    script.script(refund("a"), refund("a"), "Fine.", refund("a"), "Done.");
    const paused = await run("Go", settings);
    // A summary in the place of what the person wrote is no new message.
    const summarised: ModelMessage[] = [{ role: "user", content: "So far" }, ...paused.slice(1)];
    const no = answerMessage(pendingRequests(paused), { deny: "Try b." });
    const refused = await run([...summarised, no], settings);
    const reason = expect.stringContaining("Their reason: Try b.");
    expect([told(), pendingRequests(refused), effects]).toEqual([[reason, reason], [], []]);
    const asked = await run(next(refused), settings);
    await run([...asked, answerMessage(pendingRequests(asked), "once")], settings);
    expect(effects).toEqual(["refund a 10"]);
  });

  test.each([
    ["is dismissed", (paused: ModelMessage[]) => closeRequests(paused)],
    ["is dropped from the history", () => [GO, GO]],
    [
      "gets a yes that is lost",
      (paused: ModelMessage[]) =>
        closeRequests([...paused, answerMessage(pendingRequests(paused), "once"), GO]),
    ],
  ])("a request that %s is withdrawn, and nobody has refused it", async (_, next) => {
    const { guard, script, run, effects, kinds } = shop({}, runner);
    script.script(refund("a"), "Fine.");
    const paused = await run("Go");
    await run(next(paused));
    expect(await guard.waitFor("ann", pendingRequests(paused)[0]?.id ?? "")).toEqual({ state: "withdrawn" });
    expect([effects, await kinds()]).toEqual([[], ["request", "answer"]]);
  });

  test("a run pauses for an operator, and the same call goes on once", async () => {
    const { guard, script, run, effects } = shop({ askable: [] }, runner);
    script.script(refund("a"), "Wait.", "Done.", "Done.");
    const settings = { operator: "pause", chat: false } as const;
    const paused = await run("Go", settings);
    const [request] = pendingRequests(paused);
    const early = await run(resumeRequests(paused), settings);
    expect([request?.audience, effects, operatorRequests(early)]).toMatchObject([
      "operator",
      [],
      [{ id: request?.id }],
    ]);
    await guard.answer("ann", request?.id ?? "", "once");
    for (const _ of [1, 2]) await run(resumeRequests(paused), settings);
    expect(effects).toEqual(["refund a 10"]);
  });

  test("a grant does not answer the application's own question", async () => {
    const { guard, script, run, effects } = shop({}, runner);
    script.script(refund("a"), "No.", "Done.");
    const settings = { toolApproval: { refund: "user-approval" } } as const;
    const paused = await run("Go", settings);
    await guard.grant("ann", "refund Shop:Order(a)");
    await run(resumeRequests(paused), settings);
    expect(effects).toEqual([]);
    await run([...paused, answerMessage(pendingRequests(paused), "once")], settings);
    expect(effects).toEqual(["refund a 10"]);
  });
});

test.each([
  ["no answer", "approval-requested", {}, /did not answer/],
  ["a yes", "approval-responded", { approved: true }, /wrote again/],
  ["a no", "approval-responded", { approved: false, reason: "Too much." }, /Too much/],
])(
  "a call left behind with %s gets a result, so useChat does not go on from it",
  (_, state, response, why) => {
    const part = {
      type: "tool-refund",
      toolCallId: "c",
      input: {},
      state,
      approval: { id: "a", ...response },
    };
    const [closed] = closeRequests([
      { id: "1", role: "assistant", parts: [part] } as UIMessage,
      { id: "2", role: "user", parts: [{ type: "text", text: "Go" }] },
    ]);
    expect(closed?.parts).toMatchObject([
      { state: "output-denied", approval: { approved: false, reason: expect.stringMatching(why) } },
    ]);
  },
);
