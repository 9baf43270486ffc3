import { UNANSWERED } from "@ac4a/core/adapter";
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { around, type Run } from "./binding.ts";
import { errorMessage } from "./refusal.ts";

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
      if (isHuman(message)) for (const call of open) complete.push(noResult(call));
      open = (AIMessage.isInstance(message) && message.tool_calls) || [];
    }
    complete.push(message);
  }
  return complete.length === messages.length ? messages : complete;
}

/** Whether the model has yet to reply to a message that may have left a request behind. */
export function isJustAbandoned(complete: readonly BaseMessage[], run: Run): boolean {
  // A nested agent may be handed its parent's messages, whose open calls are still under way.
  if (around().parents.length || String(run.configurable?.checkpoint_ns).includes("|")) return false;
  const spoke = complete.findLastIndex(AIMessage.isInstance);
  if (spoke < 0 || !complete.slice(spoke).some(isHuman)) return false;
  // A call that was dropped has an error for its result, be it ours or deepagents'. So has one whose answer was lost.
  const turn = complete.slice(complete.slice(0, spoke).findLastIndex(isHuman) + 1);
  return turn.some((each) => ToolMessage.isInstance(each) && each.status === "error");
}

function isHuman({ type }: BaseMessage): boolean {
  return type === "human";
}

function noResult(call: ToolCall): ToolMessage {
  return errorMessage(call, UNANSWERED, { code: "abandoned", ran: false });
}
