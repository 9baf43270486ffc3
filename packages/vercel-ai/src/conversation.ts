import type { Resume, Thread } from "@ac4a/core";
import type { ModelMessage, ProviderMetadata, ToolApprovalResponse, ToolResultPart } from "ai";
import { NOT_ACCEPTED, readAnswer, readQuestion } from "./reasons.ts";
import { type Approval, approvalsOf, exchangesOf } from "./transcript.ts";

interface Reading {
  /** Users add to one array from run to run. */
  readonly length: number;
  readonly approvals: ReadonlyMap<string, Approval>;
  readonly recorded?: Promise<void>;
}

const NOTHING: Reading = { length: 0, approvals: new Map() };

/** Tells a thread what the messages hold that it has not seen: answers, and results from elsewhere. */
export class Conversation {
  readonly thread: Thread;
  /** What the person wrote. */
  readonly words: () => readonly string[];
  /** The SDK gives one array to all the callbacks of a step, so each step is read once. */
  readonly #readings = new WeakMap<readonly ModelMessage[], Reading>();
  readonly #foreign = new WeakSet<ToolApprovalResponse>();
  /** Calls by their input, which is all that `execute` is given of one. */
  readonly calls = new WeakMap<object, { providerMetadata?: ProviderMetadata }>();
  /** The run's abort signal, by call id until the call's approval, which the SDK does not give it to. */
  readonly signals = new Map<string, AbortSignal>();
  /** A history that could not be recorded. `prepareStep` may have cut it from what a call is given. */
  #owed: readonly ModelMessage[] | undefined;

  constructor(thread: Thread, words: () => readonly string[]) {
    this.thread = thread;
    this.words = words;
  }

  /** No call may be decided until this has succeeded. */
  catchUp(messages: readonly ModelMessage[]): Promise<void> | undefined {
    const owed = this.#owed;
    if (!owed) return this.#read(messages).recorded;
    return Promise.resolve(this.#read(owed).recorded).then(() => {
      if (this.#owed === owed) this.#owed = undefined;
      return this.#read(messages).recorded;
    });
  }

  /** The answer that a resumed call comes with. */
  resumeOf(toolCallId: string, messages: readonly ModelMessage[]): Resume | undefined {
    const approval = this.#read(messages).approvals.get(toolCallId);
    if (!approval) return undefined;
    const { request, response } = approval;
    const foreign = this.#foreign.has(response);
    return {
      answer: readAnswer(response.reason),
      request: readQuestion(request.reason)?.id,
      last: true,
      foreign,
    };
  }

  /** Notes whether the application itself asks about this call, for `execute`, which cannot find that out. */
  setForeign(toolCallId: string, messages: readonly ModelMessage[], foreign: boolean): void {
    const response = this.#read(messages).approvals.get(toolCallId)?.response;
    if (response) this.#foreign[foreign ? "add" : "delete"](response);
  }

  #read(messages: readonly ModelMessage[]): Reading {
    if (messages.every(({ role }) => role === "user" || role === "system")) return NOTHING;
    const known = this.#readings.get(messages);
    if (known?.length === messages.length) return known;
    const reading = {
      length: messages.length,
      approvals: approvalsOf(messages),
      recorded: this.#record(messages),
    };
    this.#readings.set(messages, reading);
    reading.recorded.catch(() => {
      this.#readings.delete(messages);
      this.#owed = messages;
    });
    return reading;
  }

  async #record(messages: readonly ModelMessage[]): Promise<void> {
    const exchanges = exchangesOf(messages);
    const calls = exchanges
      .map(({ call, result }) => ({
        callId: call.toolCallId,
        tool: call.toolName,
        args: call.input,
        result: result && resultIn(result.output),
      }))
      .filter(({ result }) => result !== undefined);
    if (calls.length) await this.thread.recall(calls);

    // An answer from before the model last spoke is on record already, and its id may since have been reused.
    const spoke = messages.findLastIndex((message) => message.role === "assistant");
    for (const { call, request, response, answeredAt = -1 } of exchanges) {
      const isNo = !response?.approved && !request?.isAutomatic && response?.reason !== NOT_ACCEPTED;
      if (isNo && answeredAt > spoke) await this.thread.decline(call.toolCallId);
    }
  }
}

/** What a tool gave, if it ran and succeeded. */
function resultIn(output: ToolResultPart["output"]): unknown {
  if (output.type === "content") return { content: output.value };
  return output.type === "text" || output.type === "json" ? output.value : undefined;
}
