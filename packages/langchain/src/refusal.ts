import { DeniedError, StoreError } from "@ac4a/core";
import { type ToolCall, ToolMessage } from "@langchain/core/messages";

/** Whether the guard stopped the call, or could not decide it. */
export function isStop(error: unknown): error is DeniedError | StoreError {
  return error instanceof DeniedError || error instanceof StoreError;
}

/** A refusal is returned: a thrown one is retried and loses its reason. Its text stands alone, as OpenAI sees no status. */
export function refusalMessage(call: ToolCall, error: DeniedError | StoreError, ran: boolean): ToolMessage {
  const decision = error instanceof DeniedError ? error.decision : undefined;
  const unavailable = `Permissions could not be checked, so ${call.name} did not run. This is not a refusal: the same call may work later.`;
  return errorMessage(call, decision || ran ? error.message : unavailable, {
    code: decision?.code ?? error.code,
    ran,
  });
}

export function errorMessage(
  call: ToolCall,
  content: string,
  ac4a: { code: string; ran: boolean },
): ToolMessage {
  return new ToolMessage({
    status: "error",
    name: call.name,
    tool_call_id: call.id ?? "",
    content,
    metadata: { ac4a },
  });
}
