// This runs in browsers too, so it imports only types from other packages.
import type { Answer } from "@ac4a/core";
import type { ModelMessage, ToolModelMessage, UIMessage } from "ai";
import { carryNotice } from "./notice.ts";
import { DECLINED, NOT_ACCEPTED, type Question, readQuestion, writeAnswer } from "./reasons.ts";
import { type Exchange, exchangesOf } from "./transcript.ts";

/** A request that waits for the person in the chat. It is for display: the guard goes by its own copy. */
export interface ChatRequest extends Question {
  readonly approvalId: string;
  readonly toolCallId: string;
  /** The model wrote them. */
  readonly args: unknown;
}

type Part = UIMessage["parts"][number];
type History = readonly ModelMessage[] | readonly UIMessage[];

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

/**
 * A copy of the history in which every call that still waits is refused. The next run records that.
 * UI messages also keep, through their conversion, the notices that items were withheld.
 */
export function closeRequests(messages: readonly ModelMessage[]): ModelMessage[];
export function closeRequests<Message extends UIMessage>(messages: readonly Message[]): Message[];
export function closeRequests(messages: History): History {
  return isChat(messages) ? closeInChat(messages) : closeInModelMessages(messages);
}

function isChat(messages: History): messages is readonly UIMessage[] {
  if (Array.isArray(messages)) return messages.some((message) => "parts" in message);
  throw new TypeError("Expected a list of messages, such as a result's responseMessages.");
}

function closeInChat(messages: readonly UIMessage[]): UIMessage[] {
  return messages.map((message, at) => ({
    ...message,
    parts: message.parts.map(carryNotice).map((part) => {
      if (!("approval" in part)) return part;
      // The SDK leaves a yes that the guard refused in a state that its own validation rejects.
      if (part.state === "output-denied" && part.approval.approved) {
        return { ...part, approval: { ...part.approval, approved: false, reason: NOT_ACCEPTED } } as Part;
      }
      const overtaken =
        part.state === "approval-responded" && part.approval.approved && at < messages.length - 1;
      if (part.state !== "approval-requested" && !overtaken) return part;
      return {
        ...part,
        state: "approval-responded",
        approval: { ...part.approval, ...writeAnswer("deny") },
      } as Part;
    }),
  }));
}

function closeInModelMessages(messages: readonly ModelMessage[]): ModelMessage[] {
  const closings = new Map<number, ToolModelMessage["content"]>();
  const resumes = ({ response, answeredAt }: Exchange) => response && answeredAt === messages.length - 1;
  for (const exchange of exchangesOf(messages)) {
    const { call, request, response, result } = exchange;
    if (!request || result || call.providerExecuted || resumes(exchange)) continue;
    const content = closings.get(exchange.at) ?? [];
    closings.set(exchange.at, content);
    if (!response) content.push(...answerMessage([request], "deny").content);
    const { toolCallId, toolName } = call;
    content.push({
      type: "tool-result",
      toolCallId,
      toolName,
      output: { type: "execution-denied", reason: DECLINED },
    });
  }
  return messages.flatMap((message, at) => {
    const content = closings.get(at);
    return content ? [message, { role: "tool", content }] : message;
  });
}
