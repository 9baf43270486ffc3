import type { Answer } from "@ac4a/core";
import { visible } from "@ac4a/core/visible";
import type { ChatRequest } from "@ac4a/vercel-ai";
import { useEffect, useState } from "react";
import { post } from "./api.ts";

const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);

/** What the server makes of these permissions. Nothing until it has answered for this very text. */
function useEnglish(text: string): { english?: string[]; error?: string; retry: () => void } {
  const [read, setRead] = useState<{ text?: string; english?: string[]; error?: string }>({});
  const isRead = read.text === text;
  useEffect(() => {
    if (isRead) return;
    const control = new AbortController();
    post("/api/describe", linesOf(text), control.signal)
      .then((response) => response.json())
      .then(
        (english) => setRead({ text, english }),
        (error) => control.signal.aborted || setRead({ text, error: error.message }),
      );
    return () => control.abort();
  }, [text, isRead]);
  return { ...(isRead && read), retry: () => setRead({}) };
}

export function ApprovalCard({
  request,
  onAnswer,
}: {
  request: ChatRequest;
  onAnswer: (answer: Answer) => Promise<void>;
}) {
  const offered = request.offer.join("\n");
  const [edited, setEdited] = useState<string>();
  const [reason, setReason] = useState("");
  const [failure, setFailure] = useState<string>();
  const { english, error, retry } = useEnglish(edited ?? offered);
  const isForChat = request.audience === "chat";
  const problem = edited?.trim() === "" ? "Write a permission, or cancel." : (error ?? failure);

  const button = (label: string, act: () => unknown, { disabled = false, primary = false } = {}) => (
    <button
      type="button"
      className={primary ? "primary" : undefined}
      disabled={disabled}
      // The second half of a double click could land on the card that takes this one's place.
      onClick={({ detail }) => detail > 1 || act()}
    >
      {label}
    </button>
  );
  const give = (answer: Answer) => () => {
    setFailure(undefined);
    onAnswer(answer).catch((error) => setFailure(error.message));
  };
  const edit = (text?: string) => {
    setFailure(undefined);
    setEdited(text);
  };

  return (
    <section aria-label="Approval">
      <h2>{isForChat ? "Allow the assistant to" : "Waiting for an operator to let the assistant"}</h2>
      <ul>
        {english?.map((words) => (
          <li key={words}>{visible(words)}</li>
        ))}
        {request.rules.map((rule) => (
          <li key={rule}>go ahead under the rule {rule}</li>
        ))}
      </ul>
      {/* The model wrote the arguments: they stay text, with nothing invisible. */}
      <code>{visible(`${request.tool} ${JSON.stringify(request.args)}`)}</code>
      {edited !== undefined && (
        <textarea aria-label="Permissions" value={edited} onChange={(event) => edit(event.target.value)} />
      )}
      {problem && (
        <p role="alert">
          {visible(problem)} {error && button("Try again", retry)}
        </p>
      )}
      {isForChat && edited === undefined && (
        <footer>
          {button("Allow once", give("once"), { disabled: !english, primary: true })}
          {offered && button("Always", give("always"), { disabled: !english })}
          {offered && button("Edit", () => edit(offered))}
          <input
            aria-label="Reason"
            placeholder="Why not? (optional)"
            value={reason}
            onChange={(event) => setReason(event.target.value)}
          />
          {button("Refuse", give({ deny: reason }))}
        </footer>
      )}
      {edited !== undefined && (
        <footer>
          {button("Grant", give({ grant: linesOf(edited) }), { disabled: !english?.length, primary: true })}
          {button("Cancel", () => edit())}
        </footer>
      )}
    </section>
  );
}
