import type { Answer } from "@ac4a/core";
import { useChat } from "@ai-sdk/react";
import { DefaultChatTransport } from "ai";
import { useEffect, useState } from "react";
import type { ChatView } from "../stored-chat.ts";
import { post, request } from "./api.ts";

/** `useChat`, kept in step with the server's copy of the chat. */
export function useStoredChat(id: string) {
  const api = `/api/chats/${id}`;
  const { messages, setMessages, sendMessage, status, error, clearError } = useChat({
    id,
    transport: new DefaultChatTransport({ api, fetch: request }),
  });
  const [view, setView] = useState<ChatView>();
  const [loadError, setLoadError] = useState<Error>();

  // Between runs: load the chat, again whenever a request ends, and resume the run once none waits.
  useEffect(() => {
    if (status !== "ready" || loadError) return;
    const control = new AbortController();
    async function follow(waiting: string[]): Promise<void> {
      const query = new URLSearchParams(waiting.map((id) => ["waiting", id]));
      const view: ChatView = await (await request(`${api}?${query}`, { signal: control.signal })).json();
      setView(view);
      setMessages(view.messages);
      if (view.run === "paused") return follow(view.waiting);
      if (view.run === "resumable") void sendMessage();
    }
    follow([]).catch((error) => control.signal.aborted || setLoadError(error));
    return () => control.abort();
  }, [api, status, loadError, setMessages, sendMessage]);

  function send(message?: { text: string }): void {
    setLoadError(undefined);
    setView((view) => view && { ...view, run: "done" });
    void sendMessage(message);
  }

  const hasFailed = status === "ready" && view?.run === "failed";
  return {
    messages,
    endings: view?.endings ?? {},
    isBusy: status === "submitted" || status === "streaming",
    problem: (loadError ?? error)?.message ?? (hasFailed ? "The assistant could not finish." : undefined),
    say: (text: string) => send({ text }),
    retry: () => (loadError ? setLoadError(undefined) : send()),
    async answer(requestId: string, answer: Answer) {
      await post(`${api}/requests/${requestId}`, answer);
      // The server is back, so follow it again.
      setLoadError(undefined);
      clearError();
    },
  };
}
