import { visible } from "@ac4a/core/visible";
import { approvalResponse, requestOf } from "@ac4a/vercel-ai";
import { useChat } from "@ai-sdk/react";
import {
  getToolName,
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  type UIMessage,
} from "ai";
import { useState } from "react";
import { ApprovalCard } from "./approval-card.tsx";

const OUTCOMES: Record<string, string> = {
  "output-available": "ran",
  "output-denied": "was refused",
  "output-error": "did not work",
  "approval-requested": "was left unanswered",
};

export function Chat({ id }: { id: string }) {
  const [text, setText] = useState("");
  const { messages, sendMessage, addToolApprovalResponse, status, error } = useChat({
    id,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const busy = status === "submitted" || status === "streaming";

  function show(message: UIMessage) {
    return message.parts.map((part, at) => {
      const key = `${message.id} ${at}`;
      const request = message === messages.at(-1) && requestOf(part);
      if (request) {
        return (
          <ApprovalCard
            key={request.approvalId}
            request={request}
            onAnswer={(answer) => void addToolApprovalResponse(approvalResponse(request, answer))}
          />
        );
      }
      if (isToolUIPart(part)) {
        return (
          <small key={key}>
            {visible(getToolName(part))} {OUTCOMES[part.state] ?? "…"}
          </small>
        );
      }
      return (
        part.type === "text" &&
        part.text && (
          <p key={key} className={message.role}>
            {part.text}
          </p>
        )
      );
    });
  }

  return (
    <>
      <div role="log">
        {messages.length === 0 && <small>The assistant may read June. Ask it about July.</small>}
        {messages.map(show)}
        {error && <p role="alert">{error.message}</p>}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void sendMessage({ text });
          setText("");
        }}
      >
        <input
          aria-label="Message"
          placeholder="What is on in July?"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <button type="submit" className="primary" disabled={busy || !text.trim()}>
          Send
        </button>
      </form>
    </>
  );
}
