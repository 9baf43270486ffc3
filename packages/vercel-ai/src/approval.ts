import { uncheckedReason } from "@ac4a/core/adapter";
import type { Tool, ToolApprovalConfiguration, ToolSet } from "ai";
import { isGuarded } from "./guard-tool.ts";
import { type ApprovalEvent, type Context, own, ownApproval, type Status } from "./own-approval.ts";
import { NOT_ACCEPTED, UNGUARDED, writeQuestion, writeRefusal } from "./reasons.ts";
import type { Runs } from "./runs.ts";

export interface ApprovalOptions {
  readonly toolApproval?: ToolApprovalConfiguration<ToolSet, Context> | undefined;
  /** As they were given, unguarded. */
  readonly tools: ToolSet;
}

/** Asks or refuses, and uses nothing up: the SDK approves all the calls of a step before it runs any. */
export async function approve(runs: Runs, options: ApprovalOptions, event: ApprovalEvent): Promise<Status> {
  const { toolCall, messages } = event;
  const { toolCallId: callId, toolName: tool, input: args } = toolCall;
  const signal = runs.signals.get(callId);
  runs.signals.delete(callId);
  try {
    const status = await ownApproval(options.toolApproval, event);
    // The provider has run its call already. It was offered the tool only if that was granted in full.
    if (status.type === "denied" || toolCall.providerExecuted) return status;
    const execute = own(event.tools, tool)?.execute;
    if (execute && isBare(execute, own(options.tools, tool))) return { type: "denied", reason: UNGUARDED };
    if (typeof args === "object" && args) runs.calls.set(args, toolCall);
    await runs.catchUp(messages);
    const isForeign = status.type === "user-approval";
    runs.setForeign(callId, messages, isForeign);
    const resume = runs.resumeOf(callId, messages);
    // Only `execute` can use an approval up.
    const pause = resume || (runs.mayPause && execute) ? callId : undefined;
    const verdict = await runs.conversation(messages).ask({ tool, args, pause, resume, callId, signal });
    if (verdict.state === "paused")
      return { type: "user-approval", reason: writeQuestion(verdict.request, runs.turnOf(messages)) };
    if (verdict.state === "stopped")
      return { type: "denied", reason: writeRefusal(verdict.message, verdict.decision?.request?.id) };
    // A grant or an operator does not answer the application's own question.
    return isForeign && resume && !resume.answer ? { type: "denied", reason: NOT_ACCEPTED } : status;
  } catch {
    // A callback that throws would end the run, and leave the call without a result.
    return { type: "denied", reason: uncheckedReason(tool) };
  }
}

/** The run's `tools` replaced ours, so nothing would admit the call. A wrapper around one of ours is not bare. */
function isBare(execute: object, given: Tool | undefined): boolean {
  return !isGuarded(execute) && (!given || given.execute === execute);
}
