import { type PausedRequest, pendingRequests, permissionMiddleware, resumeWith } from "@ac4a/langchain";
import { ChatAnthropic } from "@langchain/anthropic";
import type { BaseMessageLike } from "@langchain/core/messages";
import type { ChatGeneration, LLMResult } from "@langchain/core/outputs";
import { type Command, MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { AIMessage, createAgent, tool } from "langchain";
import { type ChatOptions, type Framework, MAX_STEPS, type Turn } from "./chat.ts";
import type { PlainTools } from "./tools.ts";

export type LangChainInput =
  { messages: BaseMessageLike[] } | Command<unknown, Record<string, unknown>, never>;

export function toLangChain(tools: PlainTools) {
  return Object.entries(tools).map(([name, { description, inputSchema, execute }]) =>
    tool(async (args) => JSON.stringify(await execute(args)), { name, description, schema: inputSchema }),
  );
}

function clientOf({ model: { provider, name, baseURL, apiKey }, stream, onCall }: ChatOptions) {
  function handleLLMEnd({ generations }: LLMResult): void {
    for (const { message } of generations.flat() as ChatGeneration[]) {
      if (AIMessage.isInstance(message))
        for (const call of message.tool_calls ?? []) onCall?.(call.name, call.args);
    }
  }
  const settings = {
    model: name,
    apiKey,
    streaming: stream,
    callbacks: [{ handleLLMEnd, awaitHandlers: true }],
  };
  return provider === "openai"
    ? new ChatOpenAI({ ...settings, configuration: { baseURL } })
    : new ChatAnthropic({ ...settings, anthropicApiUrl: baseURL.replace(/\/v1$/, "") });
}

export const langChain: Framework<LangChainInput> = {
  name: "LangChain",
  chat(options) {
    const { principal, thread, context, delegate } = options;
    let { guard } = options;
    // A sub-agent pauses through its parent's checkpointer.
    const checkpointer = delegate ? undefined : new MemorySaver();
    const parts = { model: clientOf(options), tools: toLangChain(options.tools), checkpointer };
    const config = {
      context: { ...context, principal },
      configurable: { thread_id: thread },
      recursionLimit: 2 * MAX_STEPS,
      signal: options.signal,
    };
    let questions: PausedRequest[] = [];
    let last: LangChainInput;

    async function send(input: LangChainInput): Promise<Turn> {
      last = input;
      const agent = createAgent({ ...parts, middleware: [permissionMiddleware(guard, { delegate })] });
      const state = await agent.invoke(input, config);
      questions = pendingRequests(state);
      return {
        text: state.messages.findLast((message) => AIMessage.isInstance(message))?.text ?? "",
        questions,
      };
    }

    return {
      send,
      resend: () => send(last),
      say: (content) => send({ messages: [{ role: "user", content }] }),
      answer: (answer) =>
        send(
          resumeWith(questions.map((each) => [each, typeof answer === "function" ? answer(each) : answer])),
        ),
      moveTo(other) {
        guard = other;
      },
    };
  },
};
