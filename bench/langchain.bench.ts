// An allowed tool round in LangChain, with a model that answers at once, with and without permissions.
import { createGuard, defineApp, memoryStore, text } from "@ac4a/core";
import { guardTools, permissionMiddleware } from "@ac4a/langchain";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { type ClientTool, tool } from "@langchain/core/tools";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { createAgent, createMiddleware } from "langchain";
import { z } from "zod";
import {
  checkVerdicts,
  formatRatio,
  formatTime,
  printTable,
  printTargets,
  timeSideBySide,
} from "./measure.ts";

const ROUNDS = 5;
const CARDS = 1_000;

/** Reads the card that the user names, `ROUNDS` times, and then repeats the last result. */
class Reader extends BaseChatModel {
  _llmType() {
    return "reader";
  }

  override bindTools() {
    return this;
  }

  async _generate(messages: BaseMessage[]) {
    const call = { id: `call-${messages.length}`, name: "get_card", args: { card: messages[0]?.text } };
    const done = messages.length > 2 * ROUNDS;
    const message = new AIMessage(
      done ? { content: messages.at(-1)?.text } : { content: "", tool_calls: [call] },
    );
    return { generations: [{ text: "", message }] };
  }
}

const Wallet = defineApp("Wallet", { actions: ["read"], resources: { Card: text() } });
const guard = createGuard({
  apps: [Wallet],
  store: memoryStore(),
  tools: { get_card: "read Wallet:Card($card)" },
  mode: "skip",
});
await guard.grant(
  "ann",
  Array.from({ length: CARDS }, (_, card) => `read Wallet:Card(${card})`),
);

const model = new Reader({});
const tools = [tool(() => "read", { name: "get_card", schema: z.object({ card: z.string() }) })];

function graphOf(tools: ClientTool[]) {
  return new StateGraph(MessagesAnnotation)
    .addNode("model", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition, ["tools", END])
    .addEdge("tools", "model")
    .compile();
}

interface Runner {
  readonly nodes?: object;
  readonly graph?: { readonly nodes: object };
  invoke(input: { messages: string[] }, config: object): Promise<{ messages: BaseMessage[] }>;
}

async function reads(runner: Runner, card: number): Promise<boolean> {
  const config = { context: { principal: "ann" }, configurable: { thread_id: `thread-${card % 50}` } };
  const { messages } = await runner.invoke({ messages: [String(card)] }, config);
  return messages.at(-1)?.text === "read";
}

const countNodes = (runner: Runner) => Object.keys(runner.graph?.nodes ?? runner.nodes ?? {}).length;

/** What LangChain itself charges for the two hooks. */
const idle = createMiddleware({
  name: "idle",
  wrapModelCall: (request, handler) => handler(request),
  wrapToolCall: (request, handler) => handler(request),
});
const guardedAgent = createAgent({ model, tools, middleware: [permissionMiddleware(guard)] });

const pairs = {
  createAgent: [createAgent({ model, tools }), guardedAgent],
  "createAgent with an idle middleware": [createAgent({ model, tools, middleware: [idle] }), guardedAgent],
  ToolNode: [graphOf(tools), graphOf(guardTools(guard, tools))],
} as unknown as Record<string, [Runner, Runner]>;

const rows = [];
for (const [name, [bare, guarded]] of Object.entries(pairs)) {
  await checkVerdicts(`bare ${name}`, (at) => reads(bare, CARDS - 1 + at), [true, true]);
  await checkVerdicts(name, (at) => reads(guarded, CARDS - 1 + at), [true, false]);
  const times = await timeSideBySide(
    { bare: (at) => reads(bare, at % CARDS), guarded: (at) => reads(guarded, at % CARDS) },
    { rounds: 201, turn: 30 },
  );
  const nodes = countNodes(guarded) - countNodes(bare);
  rows.push({ name, ...times, ratio: times.guarded / times.bare, nodes });
}

printTable(
  `One tool round in LangChain (runs of ${ROUNDS} rounds, ${CARDS} grants, memory store)`,
  rows.map(({ name, bare, guarded, ratio, nodes }) => ({
    Against: name,
    Bare: formatTime(bare / ROUNDS),
    Guarded: formatTime(guarded / ROUNDS),
    Ratio: formatRatio(ratio),
    "Extra nodes": nodes,
  })),
);
printTargets(
  rows.map(({ name, ratio }) => ({ what: `Guarded against ${name}`, value: ratio, atMost: 1.03 })),
);
await guard.close();
