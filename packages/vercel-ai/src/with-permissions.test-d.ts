import type { Thread } from "@ac4a/core";
import {
  generateText,
  type InferAgentUIMessage,
  type LanguageModel,
  type ModelMessage,
  streamText,
  ToolLoopAgent,
  tool,
} from "ai";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";
import { answerMessage, type ChatRequest, closeRequests, requestOf, withPermissions } from "./index.ts";

declare const thread: Thread;
declare const model: LanguageModel;
declare const request: ChatRequest;

const tools = {
  price: tool({ inputSchema: z.object({ id: z.string() }), execute: async () => ({ cents: 1 }) }),
  count: tool({ inputSchema: z.object({ to: z.number() }), execute: async () => 1 }),
};

test("results keep their tools' types", async () => {
  const generated = await generateText({ model, prompt: "", ...withPermissions(thread, { tools }) });
  const streamed = streamText({ model, prompt: "", ...withPermissions(thread, { tools }) });
  for (const result of [...generated.staticToolResults, ...(await streamed.staticToolResults)]) {
    expectTypeOf(result.toolName).toEqualTypeOf<"price" | "count">();
    if (result.toolName === "price") expectTypeOf(result.output).toEqualTypeOf<{ cents: number }>();
    else expectTypeOf(result.input).toEqualTypeOf<{ to: number }>();
  }
});

test("an agent's chat messages keep them too", () => {
  const agent = new ToolLoopAgent({ model, ...withPermissions(thread, { tools }) });
  expectTypeOf(agent.tools).toEqualTypeOf<typeof tools>();
  const messages: InferAgentUIMessage<typeof agent>[] = [];
  expectTypeOf(closeRequests(messages)).toEqualTypeOf(messages);
  expectTypeOf(closeRequests([] as ModelMessage[])).toEqualTypeOf<ModelMessage[]>();
  for (const part of messages.flatMap(({ parts }) => parts)) {
    expectTypeOf(requestOf(part)).toEqualTypeOf<ChatRequest | undefined>();
  }
});

test("the settings are typed by the tools", () => {
  withPermissions(thread, {
    tools,
    toolApproval: { count: (input) => void expectTypeOf(input).toEqualTypeOf<{ to: number }>() },
    prepareStep: () => ({ activeTools: ["price"] }),
  });
  // @ts-expect-error: no such tool
  withPermissions(thread, { tools, activeTools: ["prize"] });
  // @ts-expect-error: no such status
  withPermissions(thread, { tools, toolApproval: () => "deny" });
  // @ts-expect-error: no such answer
  answerMessage([request], "yes");
});

test("tool and runtime contexts keep their types", async () => {
  const contextSchema = z.object({ key: z.string() });
  const keyed = {
    price: tool({ inputSchema: z.object({}), contextSchema, execute: (_, { context }) => context.key }),
  };
  const toolsContext = { price: { key: "k" } };
  const result = await generateText({
    model,
    prompt: "",
    toolsContext,
    runtimeContext: { tier: 1 },
    ...withPermissions(thread, { tools: keyed }),
  });
  expectTypeOf(result.finalStep.runtimeContext).toEqualTypeOf<{ tier: number }>();
  // @ts-expect-error: the tool's context is missing
  await generateText({ model, prompt: "", ...withPermissions(thread, { tools: keyed }) });
});
