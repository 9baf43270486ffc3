import type { Answer, Ending, Guard, Thread } from "@ac4a/core";
import { Conversation } from "@ac4a/core/adapter";
import {
  approvalResponse,
  closeRequests,
  pendingRequests,
  resumeRequests,
  withPermissions,
} from "@ac4a/vercel-ai";
import {
  consumeStream,
  createAgentUIStream,
  generateId,
  isToolUIPart,
  type LanguageModel,
  ToolLoopAgent,
  type ToolSet,
  type UIMessage,
  type UIMessageChunk,
} from "ai";

type Part = UIMessage["parts"][number];

const RUN_LIMIT_MS = 60_000;
/** Less than the time after which proxies cut a silent response. */
const WATCH_LIMIT_MS = 25_000;

/** All that a page needs to show a chat. */
export interface ChatView {
  readonly messages: UIMessage[];
  /** How requests ended, by the id of their approval. */
  readonly endings: Record<string, Ending>;
  /** The ids of the requests that the run still waits for. */
  readonly waiting: string[];
  /** `resumable`: it is paused, and each of its requests has ended. */
  readonly run: "done" | "paused" | "resumable" | "failed";
}

/** The server's copy of a chat, which outlives any page. In your app, its messages and endings go in a database. */
export class StoredChat {
  readonly thread: Thread;
  readonly #guard: Guard;
  readonly #agent: { model: LanguageModel; tools: ToolSet };
  readonly #endings: Record<string, Ending> = {};
  #messages: UIMessage[] = [];
  #hasFailed = false;
  /** The end of the latest run. Runs take turns, so two tabs cannot resume one call twice. */
  #idle: Promise<void> = Promise.resolve();

  constructor(guard: Guard, thread: Thread, agent: { model: LanguageModel; tools: ToolSet }) {
    this.#guard = guard;
    this.thread = thread;
    this.#agent = agent;
  }

  async view(): Promise<ChatView> {
    await this.#idle;
    return this.#view();
  }

  /** Returns when one of these requests has ended, wherever that happened, or after a while. */
  async watch(ids: string[], closed: AbortSignal): Promise<void> {
    const over = new AbortController();
    const signal = AbortSignal.any([closed, over.signal]);
    const timer = setTimeout(() => over.abort(), WATCH_LIMIT_MS);
    try {
      await Promise.race(ids.map((id) => this.#guard.waitFor(this.thread.principal, id, { signal })));
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      clearTimeout(timer);
      over.abort();
    }
  }

  /**
   * Gives the guard an answer at once, so that it ends the other requests that it settles. False if it is not the
   * person's to give. `guard.answer` would not do here: it speaks for an operator, whom `askable` does not bound.
   */
  async answer(id: string, answer: Answer): Promise<boolean> {
    await new Conversation(this.thread).hear(new Map([[id, answer]]));
    return !(await this.view()).waiting.includes(id);
  }

  /** Replies to the person's new messages, or else goes on with the last run. Sending the same twice does no harm. */
  async run(sent: UIMessage[]): Promise<ReadableStream<UIMessageChunk>> {
    const copies = this.#idle.then(async () => (await this.#start(sent)).tee());
    // The server reads a copy itself, so that the run ends and is stored even if the page has gone.
    this.#idle = copies.then(([stream]) => consumeStream({ stream })).catch(() => {});
    return (await copies)[1];
  }

  async #start(sent: UIMessage[]): Promise<ReadableStream<UIMessageChunk>> {
    const { messages, run } = await this.#view();
    const said = sent.filter(({ role, id }) => role === "user" && !messages.some((each) => each.id === id));
    if (!said.length && (run === "done" || run === "paused"))
      return new ReadableStream({ start: (stream) => stream.close() });

    const { model, tools } = this.#agent;
    const stream = await createAgentUIStream({
      agent: new ToolLoopAgent({ model, ...withPermissions(this.thread, { tools, operator: "pause" }) }),
      uiMessages: closeRequests(said.length ? [...messages, ...said] : resumeRequests(messages)),
      timeout: RUN_LIMIT_MS,
      generateMessageId: generateId,
      onError: () => "The assistant could not finish.",
      onEnd: ({ messages, finishReason = "error" }) => {
        this.#messages = messages
          .filter(({ parts }) => parts.length)
          .map((message) => ({ ...message, parts: message.parts.map((part) => this.#withReason(part)) }));
        this.#hasFailed = finishReason === "error";
      },
    });
    // Only a new message starts a run while requests wait, and it withdraws them.
    for (const { approvalId } of pendingRequests(messages))
      this.#endings[approvalId] ??= { state: "withdrawn" };
    return stream;
  }

  /** The SDK does not store what the guard told the model, so later runs would not know why a call was refused. */
  #withReason(part: Part): Part {
    if (!isToolUIPart(part) || part.state !== "output-denied") return part;
    const answer = this.#endings[part.approval.id]?.answer;
    if (typeof answer !== "object" || !("deny" in answer)) return part;
    const { reason } = approvalResponse({ approvalId: part.approval.id }, answer);
    return { ...part, approval: { ...part.approval, approved: false, reason } };
  }

  async #view(): Promise<ChatView> {
    const [messages, endings, { principal }] = [this.#messages, this.#endings, this.thread];
    const open = new Set((await this.#guard.requests(principal)).map(({ id }) => id));
    const requests = pendingRequests(messages);
    const waiting: string[] = [];
    for (const { id, approvalId } of requests) {
      if (open.has(id)) waiting.push(id);
      else endings[approvalId] = await this.#guard.waitFor(principal, id);
    }
    if (requests.length) return { messages, endings, waiting, run: waiting.length ? "paused" : "resumable" };
    return { messages, endings, waiting, run: this.#hasFailed ? "failed" : "done" };
  }
}
