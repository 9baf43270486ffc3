import { DeniedError, StoreError } from "@ac4a/core";
import { stopFor } from "@ac4a/core/adapter";
import { type ToolCall, ToolMessage } from "@langchain/core/messages";

/** Whether the guard stopped the call, or could not decide it. */
export function isStop(error: unknown): error is DeniedError | StoreError {
  return error instanceof DeniedError || error instanceof StoreError;
}

/** A refusal is returned: a thrown one is retried and loses its reason. Its text stands alone, as OpenAI sees no status. */
export function refusalMessage(call: ToolCall, error: DeniedError | StoreError, ran: boolean): ToolMessage {
  const { message, code, decision } = stopFor(call.name, error, ran);
  return errorMessage(call, message, {
    code,
    ran,
    ...(decision?.request && { request: decision.request.id }),
  });
}

export function errorMessage(
  call: ToolCall,
  content: string,
  ac4a: { code: string; ran: boolean; request?: string },
): ToolMessage {
  return new ToolMessage({
    status: "error",
    name: call.name,
    tool_call_id: call.id ?? "",
    content,
    metadata: { ac4a },
  });
}
