import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import type { ToolRunnableConfig } from "@langchain/core/tools";
import { scratchpadOf } from "./pause.ts";

/** The messages of the graph that calls a tool. */
export function messagesOf(config: ToolRunnableConfig & { state?: unknown }): readonly BaseMessage[] {
  const state = config.state ?? scratchpadOf(config)?.currentTaskInput;
  const messages = Array.isArray(state) ? state : (state as { messages?: unknown } | undefined)?.messages;
  return Array.isArray(messages) ? messages : [];
}

/** What the person typed. Middleware writes human messages too, such as a summary of tool output, and marks them. */
export function wordsOf(messages: readonly BaseMessage[]): string[] {
  return messages
    .filter((message) => HumanMessage.isInstance(message) && !message.additional_kwargs.lc_source)
    .map((message) => message.text)
    .filter(Boolean);
}
