import { answerMessage, closeRequests, pendingRequests, withPermissions } from "@ac4a/vercel-ai";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, type ModelMessage, stepCountIs, streamText } from "ai";
import { type Framework, MAX_STEPS, type ModelChoice, type Turn } from "./chat.ts";

function clientOf({ provider, name, baseURL, apiKey }: ModelChoice) {
  return provider === "openai"
    ? createOpenAI({ baseURL, apiKey })(name)
    : createAnthropic({ baseURL, apiKey })(name);
}

/** Its input is the whole history, which in a web app the client keeps. */
export const aiSdk: Framework<ModelMessage[]> = {
  name: "AI SDK",
  chat({ guard, principal, thread: id, context, delegate, tools, model, stream, signal, onCall }) {
    let history: ModelMessage[] = [];
    let last = history;

    async function send(messages: ModelMessage[]): Promise<Turn> {
      last = messages;
      const thread = guard.thread(principal, id, { context });
      const result = await (stream ? streamText : generateText)({
        model: clientOf(model),
        messages,
        abortSignal: signal,
        stopWhen: stepCountIs(MAX_STEPS),
        onLanguageModelCallEnd({ content }) {
          for (const part of content) if (part.type === "tool-call") onCall?.(part.toolName, part.input);
        },
        ...withPermissions(delegate ? thread.delegate(delegate.name, delegate.permissions) : thread, {
          tools,
        }),
      });
      history = [...messages, ...(await result.responseMessages)];
      return { text: await result.text, questions: pendingRequests(history) };
    }

    return {
      send,
      resend: () => send(last),
      say: (content) => send(closeRequests([...history, { role: "user", content }])),
      answer: (answer) => send([...history, answerMessage(pendingRequests(history), answer)]),
      moveTo(other) {
        guard = other;
      },
    };
  },
};
