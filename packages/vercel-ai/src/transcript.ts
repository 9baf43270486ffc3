// Reads a chat history. A client may have written any of it.
import type { TranscriptCall } from "@ac4a/core/adapter";
import type {
  ModelMessage,
  ToolApprovalRequest,
  ToolApprovalResponse,
  ToolCallPart,
  ToolResultPart,
} from "ai";
import { restoreNotice } from "./notice.ts";
import { isAnswer, NOT_ACCEPTED, readQuestion } from "./reasons.ts";

/** A tool call, and what came of it. */
export interface Exchange {
  readonly call: ToolCallPart;
  /** The index of the call's message. */
  readonly at: number;
  request?: ToolApprovalRequest;
  response?: ToolApprovalResponse;
  /** The index of the response's message. */
  answeredAt?: number;
  result?: ToolResultPart;
}

/** Ids repeat, so each part belongs to the latest call before it with its id. */
export function exchangesOf(messages: readonly ModelMessage[]): Exchange[] {
  const exchanges: Exchange[] = [];
  const byCall = new Map<string, Exchange>();
  const byApproval = new Map<string, Exchange>();
  messages.forEach(({ content }, at) => {
    if (typeof content === "string") return;
    for (const part of content) {
      if (part.type === "tool-call") {
        const exchange = { call: part, at };
        exchanges.push(exchange);
        byCall.set(part.toolCallId, exchange);
      } else if (part.type === "tool-approval-response") {
        const exchange = byApproval.get(part.approvalId);
        if (exchange && !exchange.response) Object.assign(exchange, { response: part, answeredAt: at });
      } else if (part.type === "tool-approval-request" || part.type === "tool-result") {
        const exchange = byCall.get(part.toolCallId);
        if (!exchange) continue;
        if (part.type === "tool-result") exchange.result = part;
        else byApproval.set(part.approvalId, Object.assign(exchange, { request: part }));
      }
    }
  });
  return exchanges;
}

export interface Approval {
  readonly request: ToolApprovalRequest;
  readonly response: ToolApprovalResponse;
}

/**
 * The approvals that the SDK runs calls on before its first step, by call id. This follows the SDK's reading and not
 * that of `exchangesOf`, so that no order of parts can pass a resumed call off as a fresh one.
 */
export function approvalsOf(messages: readonly ModelMessage[]): Map<string, Approval> {
  const approvals = new Map<string, Approval>();
  const last = messages.at(-1);
  if (last?.role !== "tool") return approvals;
  const responses = last.content.filter((part) => part.type === "tool-approval-response");
  if (!responses.length) return approvals;
  const requests = new Map<string, ToolApprovalRequest>();
  for (const { role, content } of messages) {
    if (role !== "assistant" || typeof content === "string") continue;
    for (const part of content)
      if (part.type === "tool-approval-request") requests.set(part.approvalId, part);
  }
  const settled = new Set(last.content.map((part) => part.type === "tool-result" && part.toolCallId));
  for (const response of responses) {
    const request = requests.get(response.approvalId);
    if (!request || !response.approved || settled.has(request.toolCallId)) continue;
    settled.add(request.toolCallId);
    approvals.set(request.toolCallId, { request, response });
  }
  return approvals;
}

/** What the tools gave that ran and succeeded. */
export function resultsOf(exchanges: readonly Exchange[]): TranscriptCall[] {
  return exchanges.flatMap<TranscriptCall>(
    ({ call: { toolCallId: callId, toolName: tool, input: args }, result }) => {
      const output = result?.output;
      if (output?.type === "content") return { callId, tool, args, result: { content: output.value } };
      return output?.type === "text" || output?.type === "json"
        ? { callId, tool, args, result: output.value }
        : [];
    },
  );
}

/** The name that a request since the person's latest message has given that turn. */
export function turnIn(messages: readonly ModelMessage[]): string | undefined {
  const since = messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
  return exchangesOf(since)
    .map(({ request }) => readQuestion(request?.reason)?.turn)
    .findLast((turn) => typeof turn === "string");
}

export function userTexts(messages: readonly ModelMessage[]): string[] {
  return messages.flatMap(({ role, content }) => {
    if (role !== "user") return [];
    return typeof content === "string"
      ? content
      : content.flatMap((part) => (part.type === "text" ? part.text : []));
  });
}

/** The messages with the results put right that a chat UI has changed, or `undefined` if there are none. */
export function mendResults(messages: ModelMessage[]): ModelMessage[] | undefined {
  let mended: ModelMessage[] | undefined;
  messages.forEach((message, at) => {
    if (message.role !== "tool") return;
    if (!message.content.some((part) => part.type === "tool-result" && mend(part) !== part.output)) return;
    const content = message.content.map((part) =>
      part.type === "tool-result" ? { ...part, output: mend(part) } : part,
    );
    mended ??= [...messages];
    mended[at] = { ...message, content };
  });
  return mended;
}

/** A UI keeps an approval's reason as the result of a call that was then refused. It would mislead the model. */
function mend(result: ToolResultPart): ToolResultPart["output"] {
  const isStale = result.output.type === "error-text" && isAnswer(result.output.value);
  return isStale ? { type: "error-text", value: NOT_ACCEPTED } : restoreNotice(result);
}
