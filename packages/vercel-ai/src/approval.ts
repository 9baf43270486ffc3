import type { Decision } from "@ac4a/core";
import type { Tool, ToolApprovalConfiguration, ToolSet } from "ai";
import type { Conversation } from "./conversation.ts";
import { isGuarded } from "./guard-tool.ts";
import { type ApprovalEvent, type Context, own, ownApproval, type Status } from "./own-approval.ts";
import { NOT_ACCEPTED, UNCHECKED, UNGUARDED, writeQuestion } from "./reasons.ts";

export interface ApprovalOptions {
  readonly toolApproval: ToolApprovalConfiguration<ToolSet, Context> | undefined;
  readonly mayPause: () => boolean;
  /** As they were given, unguarded. */
  readonly tools: ToolSet;
}

/** Asks or refuses, and uses nothing up: the SDK approves all the calls of a step before it runs any. */
export async function approve(
  conversation: Conversation,
  options: ApprovalOptions,
  event: ApprovalEvent,
): Promise<Status> {
  const { toolCall, messages } = event;
  const { toolCallId, toolName, input } = toolCall;
  const signal = conversation.signals.get(toolCallId);
  conversation.signals.delete(toolCallId);
  try {
    const status = await ownApproval(options.toolApproval, event);
    // The provider has run its call already. It was offered the tool only if that was granted in full.
    if (status.type === "denied" || toolCall.providerExecuted) return status;
    const execute = own(event.tools, toolName)?.execute;
    if (execute && isBare(execute, own(options.tools, toolName)))
      return { type: "denied", reason: UNGUARDED };
    if (typeof input === "object" && input) conversation.calls.set(input, toolCall);
    await conversation.catchUp(messages);
    conversation.setForeign(toolCallId, messages, status.type === "user-approval");
    const resume = conversation.resumeOf(toolCallId, messages);
    // Only `execute` can use an approval up.
    const pauses = resume || (options.mayPause() && execute);
    const pause = pauses ? toolCallId : undefined;
    const { thread, words } = conversation;
    const decision = await thread.ask(toolName, input, { pause, resume, callId: toolCallId, words, signal });
    return decision.allowed ? status : objection(decision, resume !== undefined);
  } catch {
    // A callback that throws would end the run, and leave the call without a result.
    return { type: "denied", reason: UNCHECKED };
  }
}

/** The run's `tools` replaced ours, so nothing would admit the call. A wrapper around one of ours is not bare. */
function isBare(execute: object, given: Tool | undefined): boolean {
  return !isGuarded(execute) && (!given || given.execute === execute);
}

function objection({ request, reason }: Decision, resumed: boolean): Status {
  if (request?.audience !== "chat") return { type: "denied", reason };
  // To ask about a resumed call would run it.
  return resumed
    ? { type: "denied", reason: NOT_ACCEPTED }
    : { type: "user-approval", reason: writeQuestion(request) };
}
