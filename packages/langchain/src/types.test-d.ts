import type { Guard } from "@ac4a/core";
import { type DynamicStructuredTool, tool } from "@langchain/core/tools";
import { MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { createAgent, type InferAgentTools } from "langchain";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";
import {
  guardTools,
  type PausedRequest,
  pendingRequests,
  permissionMiddleware,
  resumeWith,
} from "./index.ts";

declare const guard: Guard;
declare const request: PausedRequest;
declare const loaded: DynamicStructuredTool[];

const pay = tool(({ amount }) => amount, { name: "pay", schema: z.object({ amount: z.number() }) });
const look = tool((name: string) => name, { name: "look" });
const guarded = guardTools(guard, [pay, look]);
const agent = createAgent({ model: "", tools: [pay], middleware: [permissionMiddleware(guard)] });
const config = { context: { principal: "ann" }, configurable: { thread_id: "t" } };

test("guardTools keeps each tool's type, in its place", async () => {
  expectTypeOf(guarded).toEqualTypeOf<[typeof pay, typeof look]>();
  expectTypeOf(await guarded[0].invoke({ amount: 1 })).toEqualTypeOf<number>();
  expectTypeOf(guardTools(guard, loaded)).toEqualTypeOf<DynamicStructuredTool[]>();
  // @ts-expect-error: the amount is a number
  await guarded[0].invoke({ amount: "1" });
});

test("the middleware keeps the tools' types, and takes a principal beside the application's context", async () => {
  expectTypeOf<InferAgentTools<typeof agent>[number]>().toEqualTypeOf<typeof pay>();
  expectTypeOf(pendingRequests(await agent.invoke({ messages: [] }, config))).toEqualTypeOf<
    PausedRequest[]
  >();
  await agent.invoke({ messages: [] }, { context: { principal: "ann", role: "clerk" } });
  await agent.invoke({ messages: [] });

  const typed = createAgent({
    model: "",
    contextSchema: z.object({ user: z.string() }),
    middleware: [permissionMiddleware(guard, { principal: ({ user }: { user: string }) => user })],
  });
  await typed.invoke({ messages: [] }, { context: { user: "ann" } });
  await typed.invoke({ messages: [] }, { context: { user: "ann", principal: "ann" } });
  // @ts-expect-error: a principal is text
  await typed.invoke({ messages: [] }, { context: { user: "ann", principal: 1 } });
  // @ts-expect-error: the application's own context is still required
  await typed.invoke({ messages: [] }, { context: {} });
});

test("an answer resumes an agent or a graph, and is one of the known answers", async () => {
  const graph = new StateGraph(MessagesAnnotation).addNode("tools", new ToolNode(guarded)).compile();
  await agent.invoke(resumeWith(request, "once"), config);
  await graph.invoke(
    resumeWith(pendingRequests(await graph.getState(config)).map((each) => [each, "deny"])),
    config,
  );
  // @ts-expect-error: no such answer
  resumeWith(request, "yes");
});
