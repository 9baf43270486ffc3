import type { Answer } from "@ac4a/core";
import { visible } from "@ac4a/core/visible";
import type { ChatRequest } from "@ac4a/vercel-ai";
import { useEffect, useState } from "react";

const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);

/** What the server makes of these permissions. Nothing until it has answered for this very text. */
function useEnglish(text: string): { english?: string[]; error?: string } {
  const [read, setRead] = useState<{ text?: string; english?: string[]; error?: string }>({});
  useEffect(() => {
    const control = new AbortController();
    fetch("/api/describe", { method: "POST", body: JSON.stringify(linesOf(text)), signal: control.signal })
      .then((response) => response.json())
      .then(
        (body) => setRead({ text, ...body }),
        () => control.signal.aborted || setRead({ text, error: "The server cannot be reached." }),
      );
    return () => control.abort();
  }, [text]);
  return read.text === text ? read : {};
}

export function ApprovalCard({
  request,
  onAnswer,
}: {
  request: ChatRequest;
  onAnswer: (answer: Answer) => void;
}) {
  const offered = request.offer.join("\n");
  const [edited, setEdited] = useState<string>();
  const { english, error } = useEnglish(edited ?? offered);

  const button = (label: string, answer: Answer, primary = false) => (
    <button
      type="button"
      className={primary ? "primary" : undefined}
      disabled={answer !== "deny" && !english}
      onClick={() => onAnswer(answer)}
    >
      {label}
    </button>
  );

  return (
    <section aria-label="Approval">
      <h2>Allow the assistant to</h2>
      <ul>
        {english?.map((words) => (
          <li key={words}>{visible(words)}</li>
        ))}
        {request.rules.map((rule) => (
          <li key={rule}>go ahead under the rule {rule}</li>
        ))}
      </ul>
      {error && <p role="alert">{visible(error)}</p>}
      {/* The model wrote the arguments: they stay text, with nothing invisible. */}
      <code>{visible(`${request.tool} ${JSON.stringify(request.args)}`)}</code>
      {edited !== undefined && (
        <textarea
          aria-label="Permissions"
          value={edited}
          onChange={(event) => setEdited(event.target.value)}
        />
      )}
      <footer>
        {edited === undefined ? (
          <>
            {button("Allow once", "once", true)}
            {offered && button("Always", "always")}
            {offered && (
              <button type="button" onClick={() => setEdited(offered)}>
                Edit
              </button>
            )}
          </>
        ) : (
          button("Grant", { grant: linesOf(edited) }, true)
        )}
        {button("Refuse", "deny")}
      </footer>
    </section>
  );
}
