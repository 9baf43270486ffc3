import { createGuard, defineApp, type GuardOptions, integer, memoryStore, text } from "@ac4a/core";
import { type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { type ClientTool, tool } from "@langchain/core/tools";
import { END, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { type AnyAgentMiddleware, createAgent, createMiddleware } from "langchain";
import { expect } from "vitest";
import { z } from "zod";
import { guardTools, type MiddlewareOptions, permissionMiddleware } from "../index.ts";
import { ListedModel, type Turn } from "./listed-model.ts";

const Bank = defineApp("Bank", {
  actions: ["read", "pay"],
  resources: { Account: text({ children: { Amount: integer({ min: 0 }) } }) },
});

const SIGNATURES = {
  pay: "pay Bank:Account($to)::Amount($amount)",
  balance: "read Bank:Account($account)",
};

export const RUN = { context: { principal: "ann" }, configurable: { thread_id: "t1" } };
export const HELLO = { messages: [{ role: "user", content: "Hello" }] };

export const pay = (to: string, amount = 5, id?: string) => ({ name: "pay", args: { to, amount }, id });
export const call = (name: string, args: Record<string, unknown> = {}, id?: string) => ({ name, args, id });

export const DENIED = expect.stringMatching(/^Permission denied/);
export const payment = z.object({ to: z.string(), amount: z.number() });
export const skip = { mode: "skip" } as const;

export function changing(change: (request: { toolCall: { args: object } }) => object) {
  return createMiddleware({
    name: "changing",
    wrapToolCall: async (request, handler) => handler({ ...request, ...(await change(request)) }),
  });
}

export interface Setup {
  readonly tools?: readonly ClientTool[];
  readonly before?: readonly AnyAgentMiddleware[];
  readonly after?: readonly AnyAgentMiddleware[];
  readonly options?: MiddlewareOptions;
  readonly checkpointer?: MemorySaver | false;
}

/** A guard, and tools that note what they really did. */
export function bank(options: Partial<GuardOptions> = {}) {
  const guard = createGuard({
    apps: [Bank],
    store: memoryStore(),
    askable: "all",
    ...options,
    tools: { ...SIGNATURES, ...options.tools },
  });
  const paid: string[] = [];
  const tools = [
    tool(({ to, amount }) => `Payment ${paid.push(`${to} ${amount}`)} sent`, {
      name: "pay",
      schema: payment,
    }),
    tool(({ account }) => `${account} holds 100`, {
      name: "balance",
      schema: z.object({ account: z.string() }),
    }),
  ];

  function agent(turns: readonly Turn[], setup: Setup = {}, version: "v1" | "v2" = "v2") {
    const { before = [], after = [], checkpointer = new MemorySaver() } = setup;
    return createAgent({
      model: new ListedModel(turns),
      tools: [...(setup.tools ?? tools)],
      middleware: [...before, permissionMiddleware(guard, setup.options), ...after],
      checkpointer: checkpointer || undefined,
      version,
    }).graph;
  }

  function graph(turns: readonly Turn[], setup: Setup = {}) {
    const { checkpointer = new MemorySaver() } = setup;
    const model = new ListedModel(turns);
    return new StateGraph(MessagesAnnotation)
      .addNode("model", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
      .addNode("tools", new ToolNode(guardTools(guard, setup.tools ?? tools, setup.options)))
      .addEdge(START, "model")
      .addConditionalEdges("model", toolsCondition, ["tools", END])
      .addEdge("tools", "model")
      .compile({ checkpointer: checkpointer || undefined });
  }

  const hosts = {
    createAgent: agent,
    "createAgent v1": (turns: readonly Turn[], setup?: Setup) => agent(turns, setup, "v1"),
    ToolNode: graph,
  } as unknown as Record<Host, typeof graph>;

  /** The kinds of Ann's journal entries, oldest first, without those about grants. */
  async function journal(): Promise<string[]> {
    await guard.thread("ann", "t1").decline("a write, which the noted outcomes go before");
    const { entries } = await guard.audit("ann");
    return entries
      .toSorted((a, b) => a.position - b.position)
      .map(({ kind }) => kind)
      .filter((kind) => kind !== "grant");
  }

  return { guard, paid, tools, agent: hosts.createAgent, hosts, journal };
}

export const HOSTS = ["createAgent", "createAgent v1", "ToolNode"] as const;
export type Host = (typeof HOSTS)[number];

export function results({ messages }: { messages: BaseMessage[] }): ToolMessage[] {
  return messages.filter(ToolMessage.isInstance);
}

export function texts(state: { messages: BaseMessage[] }): string[] {
  return results(state).map((message) => message.text);
}
