import type { Admission } from "@ac4a/core";
import { ToolMessage } from "@langchain/core/messages";
import type { ToolRunnableConfig } from "@langchain/core/tools";
import { isCommand } from "@langchain/langgraph";

/** A tool's return value, as LangChain reads it. */
export interface Output {
  readonly content: unknown;
  readonly artifact?: unknown;
}

/** Shows a result to the guard, ends the admission, and gives what the model may see. */
export async function finish(admission: Admission, output: Output): Promise<Output> {
  const { content } = output;
  const message = ToolMessage.isInstance(content) ? content : undefined;
  if (message?.status === "error") {
    await admission.failed();
    return admission.filters ? { content: withContent(message, message.content) } : output;
  }
  try {
    if (!admission.filters) {
      await admission.show(toResult((message ?? messageIn(content))?.content ?? content));
      return output;
    }
    // A Command is no list, so it is withheld: any part of its update could hold the items.
    const given = message ? message.content : content;
    const result = toResult(given);
    const { forModel } = await admission.show(result);
    const shown = result === given ? asText(forModel) : (forModel as Output).content;
    return { content: message ? withContent(message, shown as string) : shown };
  } finally {
    await admission.done();
  }
}

/** What a client may see of one event of a streaming tool whose result is filtered. */
export async function filterEvent(admission: Admission, event: unknown): Promise<unknown[]> {
  try {
    return [(await admission.show(event)).value];
  } catch {
    return [];
  }
}

/** Cuts a tool off from callbacks and streams, through which its unfiltered items would reach a client. */
export function silenced(config: ToolRunnableConfig): ToolRunnableConfig {
  const writer = () => {};
  const configurable = { ...config.configurable, writer, __pregel_stream: undefined };
  const quiet = { ...config, callbacks: [], writer, configurable };
  return "config" in config ? Object.assign(quiet, { config: { ...quiet, config: undefined } }) : quiet;
}

/** Content blocks, which is what an MCP tool gives here, go to the guard as the MCP result that they were. */
function toResult(content: unknown): unknown {
  const blocks = Array.isArray(content) && content.some(isTextBlock) && content.every((block) => block?.type);
  return blocks ? { content } : content;
}

function isTextBlock(block: unknown): boolean {
  const { type, text, metadata: _, ...rest } = (block ?? {}) as Record<string, unknown>;
  return type === "text" && typeof text === "string" && !Object.keys(rest).length;
}

/** Left as a list, no items or items that have a `type` would be taken for content blocks. */
function asText(shown: unknown): unknown {
  return Array.isArray(shown) ? JSON.stringify(shown) : shown;
}

function messageIn(content: unknown): ToolMessage | undefined {
  const messages = isCommand(content) && (content.update as { messages?: unknown } | undefined)?.messages;
  return Array.isArray(messages) ? messages.find(ToolMessage.isInstance) : undefined;
}

function withContent({ id, name, tool_call_id, status }: ToolMessage, content: ToolMessage["content"]) {
  return new ToolMessage({ id, name, tool_call_id, status, content });
}
