// What the guard adds to an allowed tool round of the AI SDK. The model answers at once, so all the time is overhead.
import { createGuard, defineApp, memoryStore, text } from "@ac4a/core";
import { withPermissions } from "@ac4a/vercel-ai";
import { generateText, type LanguageModel, simulateReadableStream, stepCountIs, streamText, tool } from "ai";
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

const Shop = defineApp("Shop", { actions: ["read"], resources: { Order: text() } });
const guard = createGuard({
  apps: [Shop],
  store: memoryStore(),
  mode: "skip",
  tools: { read_order: "read Shop:Order($id)" },
});
await guard.grant(
  "ann",
  Array.from({ length: 1_000 }, (_, at) => `read Shop:Order(${at})`),
);
const tools = {
  read_order: tool({ inputSchema: z.object({ id: z.string() }), execute: async ({ id }) => id }),
};

/** What the SDK itself spends on any approval and step callbacks. */
const hooks = { tools, toolApproval: async () => undefined, prepareStep: async () => ({}) };

const rows = [];
const targets = [];
for (const [name, generate] of Object.entries({ generateText, streamText })) {
  const round = async (order: number, settings: { tools: typeof tools }) => {
    const result = await generate({ model, prompt: String(order), stopWhen: stepCountIs(2), ...settings });
    return (await result.toolResults).length === 1;
  };
  const bare = (at: number) => round(at % 1_000, { tools });
  const guardedRound = (order: number) =>
    round(order, withPermissions(guard.thread("ann", "chat"), { tools }));
  await checkVerdicts(name, (at) => guardedRound(999 + at), [true, false]);
  await checkVerdicts(`bare ${name}`, bare, [true]);

  // A round is thousands of functions, which take this long to reach a server's steady state.
  for (let at = 0; at < 3_000; at++) await guardedRound(at % 1_000);
  const times = await timeSideBySide(
    { bare, hooked: (at) => round(at % 1_000, hooks), guarded: (at) => guardedRound(at % 1_000) },
    { rounds: 41, turn: 60 },
  );
  const ratio = times.guarded / times.bare;
  rows.push({
    Function: name,
    Bare: formatTime(times.bare),
    "Empty callbacks": formatTime(times.hooked),
    Guarded: formatTime(times.guarded),
    Added: formatTime(times.guarded - times.bare),
    Ratio: formatRatio(ratio),
  });
  targets.push({ what: `An allowed round of ${name}, against the bare SDK`, value: ratio, atMost: 1.05 });
}
await guard.close();

printTable("One allowed tool call and the model's last step, with 1,000 grants in memory", rows);
printTargets(targets);
