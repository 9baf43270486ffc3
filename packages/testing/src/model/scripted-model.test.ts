import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { ChatAnthropic } from "@langchain/anthropic";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import {
  AIMessage,
  type AIMessageChunk,
  HumanMessage,
  SystemMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { ChatOpenAI } from "@langchain/openai";
import { generateText, Output, stepCountIs, streamText, tool } from "ai";
import { beforeEach, describe, expect, test } from "vitest";
import { z } from "zod";
import { mockNetwork } from "../network.ts";
import { toolCall } from "./script.ts";
import { type ScriptedModel, scriptedModel } from "./scripted-model.ts";

const baseURL = "https://model.test/v1";
const apiKey = "none";
const city = z.object({ city: z.string() });
let model: ScriptedModel;

beforeEach(() => {
  model = scriptedModel();
  return mockNetwork(model).close;
});

function scriptTwoCalls(): void {
  model.script(
    ["Looking.", toolCall("weather", { city: "São Paulo" }), toolCall("weather", { city: "Oslo" })],
    ({ results }) => results.map((result) => `${result.tool}: ${result.text}`).join("; "),
  );
}

function expectTwoCalls(text: string, format: string, stream: boolean): void {
  expect(text).toBe("weather: Sun in São Paulo; weather: Sun in Oslo");
  expect(model.remaining).toBe(0);
  expect(model.requests[0]).toMatchObject({
    format,
    stream,
    tools: ["weather"],
    messages: [
      { role: "system", text: "Be brief." },
      { role: "user", text: "Weather?" },
    ],
  });
}

describe.each([
  ["openai-chat", createOpenAI({ baseURL, apiKey }).chat("gpt-5")],
  ["openai-responses", createOpenAI({ baseURL, apiKey }).responses("gpt-5")],
  ["anthropic", createAnthropic({ baseURL, apiKey })("claude-sonnet-4-5")],
])("the AI SDK's %s client", (format, client) => {
  test.each([false, true])("makes parallel calls and sends their results (streamed: %s)", async (stream) => {
    scriptTwoCalls();
    const weather = tool({ inputSchema: city, execute: ({ city }) => `Sun in ${city}` });
    const options = {
      model: client,
      instructions: "Be brief.",
      prompt: "Weather?",
      tools: { weather },
      stopWhen: stepCountIs(3),
    };
    const text = stream ? await streamText(options).text : (await generateText(options)).text;
    expectTwoCalls(text, format, stream);
  });

  test("gets structured output", async () => {
    model.script({ json: { city: "Oslo" } });
    const { output } = await generateText({
      model: client,
      prompt: "Where?",
      output: Output.object({ schema: city }),
    });
    expect(output).toEqual({ city: "Oslo" });
  });

  test("fails at once, with the cause, when the script has run out", async () => {
    await expect(generateText({ model: client, prompt: "Hello" })).rejects.toThrow("no step for request 1");
    expect(model.requests).toHaveLength(1);
  });
});

const openai = { model: "gpt-4.1", apiKey, configuration: { baseURL } };

describe.each<[string, BaseChatModel]>([
  ["openai-chat", new ChatOpenAI(openai)],
  ["openai-responses", new ChatOpenAI({ ...openai, useResponsesApi: true })],
  ["anthropic", new ChatAnthropic({ model: "claude-sonnet-4-5", apiKey, anthropicApiUrl: baseURL })],
])("LangChain's %s client", (format, client) => {
  test.each([false, true])("makes parallel calls and sends their results (streamed: %s)", async (stream) => {
    scriptTwoCalls();
    const bound = client.bindTools?.([{ name: "weather", schema: city }]) ?? client;
    async function ask(messages: Parameters<typeof bound.invoke>[0]): Promise<AIMessageChunk> {
      if (!stream) return bound.invoke(messages);
      const chunks: AIMessageChunk[] = [];
      for await (const chunk of await bound.stream(messages)) chunks.push(chunk);
      return chunks.reduce((all, chunk) => all.concat(chunk));
    }
    const messages = [new SystemMessage("Be brief."), new HumanMessage("Weather?")];
    const first = await ask(messages);
    expect(first.text).toBe("Looking.");
    const results = (first.tool_calls ?? []).map(
      (call) => new ToolMessage(`Sun in ${call.args.city}`, call.id ?? ""),
    );
    expectTwoCalls((await ask([...messages, first, ...results])).text, format, stream);
  });

  test.each(["jsonSchema", "functionCalling"])("gets structured output by %s", async (method) => {
    model.script({ json: { city: "Oslo" } });
    expect(await client.withStructuredOutput(city, { method }).invoke("Where?")).toEqual({ city: "Oslo" });
  });

  test("is rejected when it leaves a tool call without a result", async () => {
    model.script("Never said.");
    const call = new AIMessage({ content: "", tool_calls: [{ id: "1", name: "weather", args: {} }] });
    await expect(client.invoke(["Weather?", call, "Well?"])).rejects.toThrow(
      "No tool result was sent for the call of weather",
    );
    expect(model.remaining).toBe(1);
  });
});
