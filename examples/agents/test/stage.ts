import type { Guard } from "@ac4a/core";
import { type MockService, mockNetwork, scriptedModel } from "@ac4a/testing";
import { onTestFinished } from "vitest";
import { aiSdk } from "../ai-sdk.ts";
import { type ChatOptions, type Framework, type ModelChoice, scripted } from "../chat.ts";
import { langChain } from "../langchain.ts";
import type { PlainTools } from "../tools.ts";

export interface Variant<Input = never> {
  readonly name: string;
  readonly framework: Framework<Input>;
  readonly provider: ModelChoice["provider"];
  readonly stream: boolean;
}

export function variantsOf<Input>(framework: Framework<Input>): Variant<Input>[] {
  return [
    { name: `${framework.name}, OpenAI`, framework, provider: "openai", stream: false },
    { name: `${framework.name}, Anthropic, streamed`, framework, provider: "anthropic", stream: true },
  ];
}

export const VARIANTS: readonly Variant[] = [...variantsOf(langChain), ...variantsOf(aiSdk)];

/** Puts a scripted model and the APIs on the network for one test. `open` starts a chat, by default Ann's. */
export function stage<Input>(
  { framework, provider, stream }: Variant<Input>,
  guard: Guard,
  tools: PlainTools,
  apis: readonly MockService[],
) {
  const model = scriptedModel();
  onTestFinished(mockNetwork(model, ...apis).close);
  onTestFinished(() => guard.close());
  const usual = {
    guard,
    tools,
    stream,
    principal: "ann",
    thread: "chat-1",
    model: scripted(provider, model.url),
  };
  const open = (options: Partial<ChatOptions> = {}) => framework.chat({ ...usual, ...options });
  return { model, open, chat: open(), guard, told: () => model.results.at(-1)?.text };
}
