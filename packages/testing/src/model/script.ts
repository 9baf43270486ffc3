import type { Turn, WireFormat } from "./wire.ts";

/** What a client asked of the model, in one shape for all providers. */
export interface ModelRequest {
  readonly format: WireFormat["name"];
  readonly stream: boolean;
  /** The names of the tools that the model was offered. */
  readonly tools: readonly string[];
  /** What the system, the user and the assistant said, in order. */
  readonly messages: readonly { readonly role: string; readonly text: string }[];
  /** Every tool result in the conversation, in order, as the model reads it. */
  readonly results: readonly ToolResult[];
  /** As it was sent. */
  readonly body: Readonly<Record<string, unknown>>;
}

export interface ToolResult {
  readonly id: string;
  readonly tool: string;
  readonly text: string;
}

export interface ScriptedCall {
  readonly tool: string;
  readonly args: unknown;
  /** Unique by default. */
  readonly id?: string | undefined;
}

/** Text, a tool call, several of those in one turn, or the answer to a request for structured output. */
export type ModelReply =
  string | ScriptedCall | readonly (string | ScriptedCall)[] | { readonly json: unknown };

export type Step = ModelReply | ((request: ModelRequest) => ModelReply | Promise<ModelReply>);

export function toolCall(tool: string, args: unknown = {}, id?: string): ScriptedCall {
  return { tool, args, id };
}

export function toTurn(reply: ModelReply, model: string, forcedTool: string | undefined): Turn {
  if (typeof reply === "object" && "json" in reply) {
    // Clients get structured output either by forcing a tool or by parsing the text.
    const structured = forcedTool ? toolCall(forcedTool, reply.json) : JSON.stringify(reply.json);
    return toTurn(structured, model, undefined);
  }
  const id = crypto.randomUUID().replaceAll("-", "").slice(0, 20);
  const parts = [reply].flat();
  const text = parts.filter((part) => typeof part === "string").join("");
  const calls = parts
    .filter((part) => typeof part !== "string")
    .map((call, index) => ({ ...call, id: call.id ?? `call_${id}_${index}` }));
  return { id, model, text, calls };
}
