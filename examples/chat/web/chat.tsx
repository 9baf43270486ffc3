import { requestOf } from "@ac4a/vercel-ai";
import { isToolUIPart, type UIMessage } from "ai";
import { useState } from "react";
import { ApprovalCard } from "./approval-card.tsx";
import { CallLine } from "./call-line.tsx";
import { useStoredChat } from "./use-stored-chat.ts";

export function Chat({ id }: { id: string }) {
  const [text, setText] = useState("");
  const { messages, endings, isBusy, problem, say, retry, answer } = useStoredChat(id);

  function show(message: UIMessage) {
    return message.parts.map((part, at) => {
      const key = `${message.id} ${at}`;
      if (isToolUIPart(part)) {
        const ending = part.approval && endings[part.approval.id];
        const request = !ending && message === messages.at(-1) && requestOf(part);
        if (!request) return <CallLine key={key} part={part} ending={ending} />;
        return (
          <ApprovalCard key={request.id} request={request} onAnswer={(given) => answer(request.id, given)} />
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
        {messages.length === 0 && !problem && (
          <small>
            The assistant may read June. You can allow July and August, and an operator September.
          </small>
        )}
        {messages.map(show)}
        {problem && (
          <p role="alert">
            {problem}{" "}
            <button type="button" onClick={retry}>
              Try again
            </button>
          </p>
        )}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          say(text);
          setText("");
        }}
      >
        <input
          aria-label="Message"
          placeholder="What is on in July?"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <button type="submit" className="primary" disabled={isBusy || !text.trim()}>
          Send
        </button>
      </form>
    </>
  );
}
