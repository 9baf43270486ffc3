import {
  pendingRequests as interrupts,
  type PausedRequest,
  permissionMiddleware,
  resumeWith,
} from "@ac4a/langchain";
import { type AdapterDriver, type AdapterSetup, adapterSuite } from "@ac4a/testing";
import {
  answerMessage,
  closeRequests,
  pendingRequests,
  resumeRequests,
  withPermissions,
} from "@ac4a/vercel-ai";
import { createOpenAI } from "@ai-sdk/openai";
import { MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { generateText, type ModelMessage, stepCountIs, streamText } from "ai";
import { createAgent } from "langchain";
import { describe, test } from "vitest";
import { type LangChainInput, toLangChain } from "./agents/langchain.ts";

const toolsOf = ({ tools }: AdapterSetup) =>
  Object.fromEntries(tools.map(({ name, ...tool }) => [name, tool]));

function aiSdk(generate: typeof generateText | typeof streamText): AdapterDriver<ModelMessage[]> {
  async function run(setup: AdapterSetup, messages: ModelMessage[]) {
    const result = await generate({
      model: createOpenAI(setup.model)("gpt-4.1"),
      messages,
      abortSignal: setup.signal,
      stopWhen: stepCountIs(10),
      ...withPermissions(setup.thread, { tools: toolsOf(setup), operator: setup.operator }),
    });
    const state = [...messages, ...(await result.responseMessages)];
    return { state, requests: pendingRequests(state) };
  }
  return {
    lacks: ["dismissal"],
    send: (setup, { message }, messages = []) =>
      run(setup, closeRequests([...messages, { role: "user", content: message }])),
    resume(setup, answers, messages) {
      const answered = pendingRequests(messages).filter(({ id }) => id in answers);
      const message = answerMessage(answered, ({ id }) => answers[id] ?? "deny");
      return run(setup, resumeRequests(answered.length ? [...messages, message] : messages));
    },
  };
}

function langChain(): AdapterDriver<{ checkpointer: MemorySaver; requests: PausedRequest[] }> {
  async function run(setup: AdapterSetup, input: LangChainInput | null, checkpointer = new MemorySaver()) {
    const { guard, thread, model, operator, signal } = setup;
    const agent = createAgent({
      model: new ChatOpenAI({ model: "gpt-4.1", apiKey: model.apiKey, configuration: model, maxRetries: 0 }),
      tools: toLangChain(toolsOf(setup)),
      checkpointer,
      middleware: [permissionMiddleware(guard, { operator })],
    });
    const config = {
      context: { principal: thread.principal },
      configurable: { thread_id: thread.id },
      signal,
    };
    const requests = interrupts(await agent.invoke(input, config));
    return { state: { checkpointer, requests }, requests };
  }
  return {
    lacks: ["dismissal"],
    send: (setup, { message }, state) =>
      run(setup, { messages: [{ role: "user", content: message }] }, state?.checkpointer),
    resume(setup, answers, { checkpointer, requests }) {
      const answered = requests.flatMap((request) => {
        const answer = answers[request.id];
        return answer ? [[request, answer] as const] : [];
      });
      return run(setup, answered.length ? resumeWith(answered) : null, checkpointer);
    },
  };
}

describe.each([
  ["generateText", adapterSuite(aiSdk(generateText))],
  ["streamText", adapterSuite(aiSdk(streamText))],
  ["LangChain", adapterSuite(langChain())],
])("%s", (_, checks) => {
  for (const { name, run } of checks) test(name, run);
});
