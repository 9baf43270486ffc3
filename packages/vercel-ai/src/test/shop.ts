import {
  createGuard,
  decimal,
  defineApp,
  type GuardOptions,
  memoryStore,
  type Store,
  text,
} from "@ac4a/core";
import { mockNetwork, scriptedModel } from "@ac4a/testing";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import {
  generateText,
  type ModelMessage,
  stepCountIs,
  streamText,
  ToolLoopAgent,
  type ToolSet,
  tool,
} from "ai";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { type PermissionSettings, withPermissions } from "../index.ts";

globalThis.AI_SDK_LOG_WARNINGS = false;

export const Shop = defineApp("Shop", {
  actions: ["read", "refund"],
  resources: { Order: text({ children: { Amount: decimal() } }) },
});

export const RUNNERS = ["generateText", "streamText", "agent.generate", "agent.stream"] as const;
export type Runner = (typeof RUNNERS)[number];

type Settings = Omit<Parameters<typeof generateText<ToolSet>>[0], "model" | "prompt" | "messages" | "output">;

/** A store that can be switched off. */
export function failingStore(): { store: Store; down: boolean } {
  const state = {
    down: false,
    store: new Proxy(memoryStore(), {
      get(target, name) {
        const member = Reflect.get(target, name);
        if (typeof member !== "function") return member;
        return (...args: unknown[]) => {
          if (state.down) throw new Error("db.internal is down");
          return member.apply(target, args);
        };
      },
    }),
  };
  return state;
}

/** A guard, two tools that note what they did, and a conversation with a scripted model behind a real provider client. */
export function shop(options: Partial<GuardOptions> = {}, runner: Runner = "generateText") {
  const script = scriptedModel();
  onTestFinished(mockNetwork(script).close);
  const client = { baseURL: script.url, apiKey: "none" };
  const [openai, anthropic] = [createOpenAI(client), createAnthropic(client)];
  const model = runner.startsWith("agent") ? anthropic("claude-sonnet-4-5") : openai.chat("gpt-5");

  const guard = createGuard({
    apps: [Shop],
    store: memoryStore(),
    askable: "all",
    ...options,
    tools: {
      read_order: "read Shop:Order($id)",
      refund: "refund Shop:Order($id)::Amount($amount)",
      ...options.tools,
    },
  } as never);
  const effects: string[] = [];
  const note = (effect: string) => {
    effects.push(effect);
    return `did ${effect}`;
  };
  const tools = {
    read_order: tool({
      inputSchema: z.object({ id: z.string() }),
      execute: async ({ id }) => note(`read ${id}`),
    }),
    refund: tool({
      inputSchema: z.object({ id: z.string(), amount: z.number().default(10) }),
      execute: async ({ id, amount }) => note(`refund ${id} ${amount}`),
    }),
  };

  /** Gives the history after the run, as it would come back from a database or a client. */
  async function send(messages: ModelMessage[], settings: object): Promise<ModelMessage[]> {
    const all = { model, maxRetries: 0, stopWhen: stepCountIs(9), ...settings };
    const call = { messages, abortSignal: (settings as Settings).abortSignal };
    const errors: unknown[] = [];
    const result = await {
      generateText: () => generateText({ ...all, ...call }),
      streamText: () => streamText({ ...all, ...call, onError: () => {} }),
      "agent.generate": () => new ToolLoopAgent(all).generate(call),
      "agent.stream": () => new ToolLoopAgent(all).stream(call),
    }[runner]();
    if ("stream" in result)
      for await (const part of result.stream) if (part.type === "error") errors.push(part.error);
    if (errors.length) throw errors[0];
    return JSON.parse(JSON.stringify([...messages, ...(await result.responseMessages)]));
  }

  const thread = guard.thread("ann", "chat-1");
  return {
    ...{ script, model, openai, anthropic, guard, thread, tools, effects, note, send },
    run: (
      messages: string | ModelMessage[],
      {
        as = thread,
        also,
        ...settings
      }: Partial<PermissionSettings<ToolSet>> & { as?: typeof thread; also?: Settings } = {},
    ) =>
      send(typeof messages === "string" ? [{ role: "user", content: messages }] : messages, {
        ...withPermissions<ToolSet>(as, { tools, ...settings }),
        ...also,
      }),
    /** What the model has been told of its calls. */
    told: () => script.results.map((result) => result.text),
    kinds: async () =>
      (await guard.audit("ann")).entries
        .toSorted((a, b) => a.position - b.position)
        .map((entry) => entry.kind),
  };
}
