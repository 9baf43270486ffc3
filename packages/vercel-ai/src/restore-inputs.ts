import { asSchema, isDeepEqualData, type ModelMessage, type ToolCallPart, type ToolSet } from "ai";
import { own } from "./own-approval.ts";
import { exchangesOf } from "./transcript.ts";

/**
 * Gives waiting calls back the inputs that JSON has flattened, such as a `Date` that their schema made.
 * The SDK will not resume a call whose input differs from what its schema gives.
 */
export async function restoreInputs(
  messages: readonly ModelMessage[],
  tools: ToolSet,
): Promise<ModelMessage[]> {
  const restored = new Map<unknown, ToolCallPart>();
  for (const { call, request, result } of exchangesOf(messages)) {
    const schema = own(tools, call.toolName)?.inputSchema;
    if (!schema || result || request?.inputSchemaInput === undefined) continue;
    const parsed = await asSchema(schema).validate?.(request.inputSchemaInput);
    if (parsed?.success && isDeepEqualData(JSON.parse(JSON.stringify(parsed.value)), call.input)) {
      restored.set(call, { ...call, input: parsed.value });
    }
  }
  return messages.map((message) =>
    message.role === "assistant" && typeof message.content !== "string"
      ? { ...message, content: message.content.map((part) => restored.get(part) ?? part) }
      : message,
  );
}
