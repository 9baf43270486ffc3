// This runs in browsers too, so it imports only types from other packages.
import type { Answer } from "@ac4a/core";
import type { ModelMessage, ToolModelMessage, UIMessage } from "ai";
import { type Question, readQuestion, readWaiting, writeAnswer } from "./reasons.ts";
import { exchangesOf } from "./transcript.ts";

/** A request that a run is paused on. Its `audience` says who may answer. It is for display: the guard goes by its own copy. */
export interface ChatRequest extends Question {
  readonly approvalId: string;
  readonly toolCallId: string;
  /** The model wrote them. */
  readonly args: unknown;
}

type Part = UIMessage["parts"][number];
export type History = readonly ModelMessage[] | readonly UIMessage[];

/** The request in a part of a `useChat` message, while it waits for an answer. */
export function requestOf(part: Part): ChatRequest | undefined {
  if (!("approval" in part) || part.state !== "approval-requested") return undefined;
  const { approval, toolCallId, input } = part;
  const question = readQuestion(approval.requestReason);
  return question && { ...question, approvalId: approval.id, toolCallId, args: input };
}

/** The unanswered requests in a history of either kind, or in a result's `responseMessages`. */
export function pendingRequests(messages: History): ChatRequest[] {
  if (isChat(messages))
    return messages.flatMap(({ parts }) => parts.flatMap((part) => requestOf(part) ?? []));
  return exchangesOf(messages).flatMap(({ call, request, response, result }) => {
    if (!request || response || result) return [];
    const question = readQuestion(request.reason);
    const { approvalId, toolCallId } = request;
    return question ? { ...question, approvalId, toolCallId, args: call.input } : [];
  });
}

/** The calls that were not refused, but went on without a result while a request waited for an operator. */
export function operatorRequests(messages: History): Pick<ChatRequest, "id" | "toolCallId">[] {
  const waiting = (toolCallId: string, reason: unknown) => {
    const id = readWaiting(reason);
    return id ? { id, toolCallId } : [];
  };
  if (isChat(messages)) {
    return messages
      .flatMap(({ parts }) => parts)
      .flatMap((part) => ("approval" in part ? waiting(part.toolCallId, part.approval?.reason) : []));
  }
  return exchangesOf(messages).flatMap(({ result }) =>
    result?.output.type === "execution-denied" ? waiting(result.toolCallId, result.output.reason) : [],
  );
}

/** What `addToolApprovalResponse` takes. */
export function approvalResponse(
  request: Pick<ChatRequest, "approvalId">,
  answer: Answer,
): { id: string; approved: boolean; reason?: string } {
  return { id: request.approvalId, ...writeAnswer(answer) };
}

/**
 * The message that resumes a run. The SDK reads only the last message, so all the answers go in one.
 *
 * @example
 * messages.push(answerMessage(pendingRequests(messages), (request) => (isCheap(request) ? "once" : "deny")));
 */
export function answerMessage<Request extends Pick<ChatRequest, "approvalId">>(
  requests: Request | readonly Request[],
  answer: Answer | ((request: Request, index: number) => Answer),
): ToolModelMessage {
  return {
    role: "tool",
    content: ([requests].flat() as Request[]).map((request, index) => ({
      type: "tool-approval-response",
      approvalId: request.approvalId,
      ...writeAnswer(typeof answer === "function" ? answer(request, index) : answer),
    })),
  };
}

export function isChat(messages: History): messages is readonly UIMessage[] {
  if (Array.isArray(messages)) return messages.some((message) => "parts" in message);
  throw new TypeError("Expected a list of messages, such as a result's responseMessages.");
}
