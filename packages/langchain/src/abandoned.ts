import { Ac4aError } from "@ac4a/core";
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { errorMessage } from "./refusal.ts";
import { around, type Run, type Scope } from "./scope.ts";

const NO_RESULT =
  "No result: the user wrote a new message before this turn was over. " +
  "A call that was waiting for their approval is refused, and did not run. Any other call may have run.";

/**
 * A new message in a paused thread drops the paused calls, and providers reject a call with no result.
 * Gives the messages with such results filled in, or the same array if none is missing.
 */
export function withEveryResult(messages: BaseMessage[]): BaseMessage[] {
  const complete: BaseMessage[] = [];
  let open: readonly ToolCall[] = [];
  for (const message of messages) {
    if (ToolMessage.isInstance(message)) open = open.filter(({ id }) => id !== message.tool_call_id);
    else {
      // Between two turns of the model, a call is one that the provider ran itself.
      if (message.type === "human") for (const call of open) complete.push(noResult(call));
      open = (AIMessage.isInstance(message) && message.tool_calls) || [];
    }
    complete.push(message);
  }
  return complete.length === messages.length ? messages : complete;
}

/** Whether the model has yet to reply to a message that may have dropped a paused call. */
export function isJustAbandoned(complete: readonly BaseMessage[], run: Run): boolean {
  // A nested agent may be handed its parent's messages, whose open calls are still under way.
  if (around().parents.length || String(run.configurable?.checkpoint_ns).includes("|")) return false;
  const turn = complete.slice(complete.findLastIndex(AIMessage.isInstance));
  // Another middleware may have closed the call first, as deepagents does, with an error of its own.
  const closed = turn.findIndex((each) => ToolMessage.isInstance(each) && each.status === "error");
  return closed >= 0 && turn.slice(closed).some(({ type }) => type === "human");
}

/** Nothing can resume them any more, so the thread's requests to the chat end as refused. */
export async function refuseAbandoned({ guard, thread }: Scope): Promise<void> {
  try {
    for (const request of await guard.requests(thread.principal)) {
      const isAbandoned = request.thread === thread.id && request.audience === "chat";
      if (isAbandoned) await guard.answer(thread.principal, request.id, "deny");
    }
  } catch (error) {
    // A request that is left behind lets nothing through, and expires.
    if (!(error instanceof Ac4aError)) throw error;
  }
}

function noResult(call: ToolCall): ToolMessage {
  return errorMessage(call, NO_RESULT, { code: "abandoned", ran: false });
}
