// What the guard adds to an allowed tool round of the AI SDK. The model answers at once, so all the time is overhead.
import { createGuard, defineApp, memoryStore, text } from "@ac4a/core";
import { withPermissions } from "@ac4a/vercel-ai";
import {
  generateText,
  type LanguageModel,
  type ModelMessage,
  simulateReadableStream,
  stepCountIs,
  streamText,
  tool,
} from "ai";
import { z } from "zod";
import {
  checkVerdicts,
  formatRatio,
  formatTime,
  printTable,
  printTargets,
  timeSideBySide,
} from "./measure.ts";

type Model = Extract<LanguageModel, { specificationVersion: "v4" }>;
type Prompt = Parameters<Model["doGenerate"]>[0]["prompt"];

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

/** Reads the order that the prompt names, and then stops. */
function reply(prompt: Prompt) {
  const last = prompt.at(-1);
  const part = last?.role === "user" ? last.content[0] : undefined;
  if (part?.type !== "text")
    return { content: [], finishReason: { unified: "stop", raw: "" } as const, usage };
  const input = JSON.stringify({ id: part.text });
  const call = { type: "tool-call", toolCallId: crypto.randomUUID(), toolName: "read_order", input } as const;
  return { content: [call], finishReason: { unified: "tool-calls", raw: "" } as const, usage };
}

// The SDK's own mock keeps every call, which would make this a benchmark of the garbage collector.
const model: Model = {
  specificationVersion: "v4",
  provider: "fake",
  modelId: "fake",
  supportedUrls: {},
  doGenerate: async ({ prompt }) => ({ ...reply(prompt), warnings: [] }),
  async doStream({ prompt }) {
    const { content, ...finish } = reply(prompt);
    const chunks = [...content, { type: "finish", ...finish } as const];
    return { stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
  },
};

const ORDERS = 1_000;
const RULE = "rule no_refund: forbid refund Shop:Order(?) when seen read Shop:Order(?)";

const Shop = defineApp("Shop", { actions: ["read", "refund"], resources: { Order: text() } });
const inputSchema = z.object({ id: z.string() });
const tools = { read_order: tool({ inputSchema, execute: async ({ id }) => id }) };

function historyOf(calls: number): ModelMessage[] {
  return Array.from({ length: calls }, (_, at) => ({
    toolCallId: `earlier-${at}`,
    toolName: "read_order",
  })).flatMap((call): ModelMessage[] => [
    { role: "assistant", content: [{ type: "tool-call", ...call, input: { id: "0" } }] },
    { role: "tool", content: [{ type: "tool-result", ...call, output: { type: "text", value: "0" } }] },
  ]);
}

async function measure(name: "generateText" | "streamText", earlier: number) {
  const guard = createGuard({
    apps: [Shop],
    store: memoryStore(),
    mode: "skip",
    tools: { read_order: "read Shop:Order($id)" },
    // With a rule, every step also looks through the history for results that the thread never admitted.
    policy: earlier ? RULE : undefined,
  });
  await guard.grant(
    "ann",
    Array.from({ length: ORDERS }, (_, at) => `read Shop:Order(${at})`),
  );

  const generate = { generateText, streamText }[name];
  const history = historyOf(earlier);
  async function round(order: number, settings: { tools: typeof tools }): Promise<boolean> {
    const messages: ModelMessage[] = [...history, { role: "user", content: String(order) }];
    const result = await generate({ model, messages, stopWhen: stepCountIs(2), ...settings });
    return (await result.toolResults).length === 1;
  }
  // The least that any adapter could cost: one decision, with no approval and no look at the history.
  const execute = (input: { id: string }) =>
    guard.thread("ann", "chat").run("read_order", input, () => input.id);
  const admitting = { read_order: tool({ inputSchema, execute }) };

  const rounds = {
    bare: (order: number) => round(order, { tools }),
    admitted: (order: number) => round(order, { tools: admitting }),
    guarded: (order: number) => round(order, withPermissions(guard.thread("ann", "chat"), { tools })),
  };
  for (const [kind, run] of Object.entries(rounds)) {
    await checkVerdicts(`${kind} ${name}`, (at) => run(ORDERS - 1 + at), [true, kind === "bare"]);
  }

  // A round is thousands of functions, which take this long to reach a server's steady state.
  for (let at = 0; at < 3_000; at++) await rounds.guarded(at % ORDERS);
  const times = await timeSideBySide(
    {
      bare: (at) => rounds.bare(at % ORDERS),
      admitted: (at) => rounds.admitted(at % ORDERS),
      guarded: (at) => rounds.guarded(at % ORDERS),
    },
    { rounds: 81, turn: 30 },
  );
  await guard.close();
  return { name, earlier, ...times, ratio: times.guarded / times.bare };
}

const rows = [];
for (const earlier of [0, 10, 100]) {
  for (const name of ["generateText", "streamText"] as const) rows.push(await measure(name, earlier));
}

printTable(
  `One allowed tool call and the model's last step (${ORDERS} grants, memory store, a rule if there are earlier calls)`,
  rows.map(({ name, earlier, bare, admitted, guarded, ratio }) => ({
    Function: name,
    "Earlier calls": earlier,
    Bare: formatTime(bare),
    "thread.run alone": formatRatio(admitted / bare),
    Guarded: formatTime(guarded),
    Added: formatTime(guarded - bare),
    Ratio: formatRatio(ratio),
  })),
);
printTargets(
  rows.map(({ name, earlier, ratio }) => ({
    what: `An allowed round of ${name} after ${earlier} calls, against the bare SDK`,
    value: ratio,
    atMost: 1.05,
  })),
);
