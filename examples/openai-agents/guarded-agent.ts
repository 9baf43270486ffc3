// An adapter for the OpenAI Agents SDK. docs/adapters.md explains what it is built on.
import type { Answer, PendingRequest, Thread } from "@ac4a/core";
import { Conversation, type Stop } from "@ac4a/core/adapter";
import { Agent, type AgentInputItem, type Model, Runner, RunState, tool, user } from "@openai/agents";
import type { z } from "zod";

interface Options {
  readonly model: Model;
  readonly tools: readonly {
    readonly name: string;
    readonly description: string;
    readonly inputSchema: z.ZodObject;
    execute(args: unknown): unknown;
  }[];
  readonly operator?: "pause" | undefined;
  readonly signal?: AbortSignal;
}

/** What the server keeps between runs, as JSON. */
export interface Saved {
  readonly state: string;
  /** What the run is paused for, by the id of each call. */
  readonly requests: Readonly<Record<string, PendingRequest>>;
}

/** Make one for each run. */
export function guardedAgent(thread: Thread, { model, tools, operator, signal }: Options) {
  let history: AgentInputItem[] = [];
  const words = () => history.flatMap(wordsOf);
  const conversation = new Conversation(thread, { operator, words });
  const requests: Record<string, PendingRequest> = {};
  const stops = new Map<string, Stop>();
  const resumed = new Set<string>();

  /** The SDK can pause only before a tool starts. A refusal is kept, for the tool to give as its result. */
  async function mustPause(name: string, args: unknown, pause = "", resume?: { answer: Answer | undefined }) {
    const outcome = await conversation.ask({ tool: name, args, signal, pause, resume });
    if (outcome.state === "paused") requests[pause] = outcome.request;
    if (outcome.state === "stopped") stops.set(pause, outcome);
    else stops.delete(pause);
    return outcome.state === "paused";
  }

  const guarded = tools.map(({ name, description, inputSchema, execute }) =>
    tool({
      name,
      description,
      parameters: inputSchema,
      needsApproval: async (_, args, id = "") => !resumed.has(id) && mustPause(name, args, id),
      async execute(args, _, details) {
        const id = details?.toolCall?.callId ?? "";
        const paused = resumed.delete(id) ? { pause: id, resume: { last: true } } : {};
        const call = { tool: name, args, signal, ...paused };
        const outcome = stops.get(id) ?? (await conversation.run(call, () => execute(args)));
        if (outcome.state === "ran") return outcome.forModel;
        return outcome.state === "stopped" ? outcome.message : outcome.decision.reason;
      },
    }),
  );
  const agent = new Agent({ name: "Assistant", model, tools: guarded });

  async function run(input: AgentInputItem[] | RunState<undefined, typeof agent>) {
    const result = await new Runner({ tracingDisabled: true }).run(agent, input, { signal });
    const saved: Saved = { state: result.state.toString(), requests };
    return { text: result.interruptions.length ? undefined : result.finalOutput, saved };
  }

  return {
    /** A new message withdraws what the run was paused for, and drops those calls. */
    async say(message: string, saved?: Saved) {
      const before = saved ? (await RunState.fromString(agent, saved.state)).history : [];
      const isPaused = (item: AgentInputItem) =>
        item.type === "function_call" && saved?.requests[item.callId];
      history = [...before.filter((item) => !isPaused(item)), user(message)];
      await conversation.withdraw();
      return run(history);
    },

    /** `answers` are the chat's, by request id. After an operator's answer, none is needed. */
    async resume(saved: Saved, answers: Readonly<Record<string, Answer>> = {}) {
      const state = await RunState.fromString<undefined, typeof agent>(agent, saved.state);
      history = state.history;
      const calls = state.getInterruptions().flatMap((item) => {
        if (item.rawItem.type !== "function_call") return [];
        return { ...item.rawItem, item, answer: answers[saved.requests[item.rawItem.callId]?.id ?? ""] };
      });
      // Answers go first, since one may settle the other requests too.
      calls.sort((a, b) => Number(!a.answer) - Number(!b.answer));
      for (const { name, callId, arguments: json, item, answer } of calls) {
        const args = tools.find((each) => each.name === name)?.inputSchema.parse(JSON.parse(json));
        if (await mustPause(name, args, callId, { answer })) continue;
        resumed.add(callId);
        state.approve(item);
      }
      return run(state);
    },
  };
}

function wordsOf(item: AgentInputItem): string[] {
  if (!("role" in item) || item.role !== "user") return [];
  if (typeof item.content === "string") return [item.content];
  return item.content.flatMap((part) => (part.type === "input_text" ? part.text : []));
}
