// The SDK goes on only once every request has a response. This runs in browsers too.
import type { ModelMessage, ToolModelMessage, UIMessage } from "ai";
import { type History, isChat, pendingRequests, requestOf } from "./chat-request.ts";
import { carryNotice } from "./notice.ts";
import { LOST, NO_ANSWER, NOT_ACCEPTED, WITHDRAWN } from "./reasons.ts";
import { type Exchange, exchangesOf } from "./transcript.ts";

type Part = UIMessage["parts"][number];

/**
 * A copy of the history in which the latest requests go on with no answer from the chat. Each call then runs only if an
 * operator has approved it, or a grant covers it.
 *
 * @example
 * await guard.waitFor("ann", request.id);
 * await generateText({ ...settings, messages: resumeRequests(messages) });
 */
export function resumeRequests(messages: readonly ModelMessage[]): ModelMessage[];
export function resumeRequests<Message extends UIMessage>(messages: readonly Message[]): Message[];
export function resumeRequests(messages: History): History {
  return isChat(messages) ? resumeInChat(messages) : resumeInModelMessages(messages);
}

/**
 * A copy of the history in which no request waits. Beside an answer, which may cover them, the others are resumed.
 * Otherwise they are withdrawn. UI messages also keep, through their conversion, the notices that items were withheld.
 */
export function closeRequests(messages: readonly ModelMessage[]): ModelMessage[];
export function closeRequests<Message extends UIMessage>(messages: readonly Message[]): Message[];
export function closeRequests(messages: History): History {
  if (isChat(messages)) {
    const isAnswered = messages
      .at(-1)
      ?.parts.some((part) => "approval" in part && part.state === "approval-responded");
    return closeInChat(isAnswered ? resumeInChat(messages) : messages);
  }
  const isAnswered = exchangesOf(messages).some((each) => resumes(each, messages) && !each.result);
  return closeInModelMessages(isAnswered ? resumeInModelMessages(messages) : messages);
}

function resumeInChat(messages: readonly UIMessage[]): UIMessage[] {
  const resume = (part: Part) => (requestOf(part) ? responded(part, NO_ANSWER) : part);
  return messages.map((message, at) =>
    at === messages.length - 1 ? { ...message, parts: message.parts.map(resume) } : message,
  );
}

function closeInChat(messages: readonly UIMessage[]): UIMessage[] {
  return messages.map((message, at) => ({
    ...message,
    parts: message.parts.map(carryNotice).map((part) => {
      if (!("approval" in part) || !part.approval) return part;
      const isLast = at === messages.length - 1;
      const { approved, reason } = part.approval;
      if (part.state === "approval-requested") return closed(part, WITHDRAWN, isLast);
      if (part.state === "approval-responded")
        return isLast ? part : closed(part, approved ? LOST : reason, false);
      // The SDK's own validation rejects a result that does not match the client's response, or has none.
      const ran = part.state !== "output-denied";
      const approval = { ...part.approval, approved: ran, reason: ran ? reason : NOT_ACCEPTED };
      return approved === ran ? part : ({ ...part, approval } as Part);
    }),
  }));
}

/** Given these messages, `useChat` would add the next reply to an earlier one in which a response has no result. */
function closed(part: Part, reason: string | undefined, isLast: boolean): Part {
  const denied = responded(part, { approved: false, reason });
  return isLast ? denied : ({ ...denied, state: "output-denied" } as Part);
}

function responded(part: Part, response: { approved: boolean; reason?: string }): Part {
  const { approval } = part as { approval?: object };
  return { ...part, state: "approval-responded", approval: { ...approval, ...response } } as Part;
}

function resumeInModelMessages(messages: readonly ModelMessage[]): ModelMessage[] {
  const since = messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
  const responses = pendingRequests(since).map(
    ({ approvalId }) => ({ type: "tool-approval-response", approvalId, ...NO_ANSWER }) as const,
  );
  const last = messages.at(-1);
  if (!responses.length) return [...messages];
  // The SDK reads only the last message.
  return last?.role === "tool"
    ? messages.with(-1, { ...last, content: [...last.content, ...responses] })
    : [...messages, { role: "tool", content: responses }];
}

function resumes({ answeredAt }: Exchange, messages: readonly ModelMessage[]): boolean {
  return answeredAt === messages.length - 1;
}

function closeInModelMessages(messages: readonly ModelMessage[]): ModelMessage[] {
  const closings = new Map<number, ToolModelMessage["content"]>();
  for (const exchange of exchangesOf(messages)) {
    const { call, request, response, result } = exchange;
    if (!request || result || call.providerExecuted || resumes(exchange, messages)) continue;
    const content = closings.get(exchange.at) ?? [];
    closings.set(exchange.at, content);
    const reason = response ? (response.approved ? LOST : response.reason) : WITHDRAWN;
    const { approvalId } = request;
    if (!response) content.push({ type: "tool-approval-response", approvalId, approved: false, reason });
    const { toolCallId, toolName } = call;
    content.push({ type: "tool-result", toolCallId, toolName, output: { type: "execution-denied", reason } });
  }
  return messages.flatMap((message, at) => {
    const content = closings.get(at);
    return content ? [message, { role: "tool", content }] : message;
  });
}
