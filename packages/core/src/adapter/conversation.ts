import { type Decision, DeniedError } from "../decision/decision.ts";
import { isAskable } from "../decision/judge.ts";
import { ConfigError, StoreError } from "../errors.ts";
import type { Admission, Shown } from "../guard/admission.ts";
import type { CallOptions } from "../guard/attempt.ts";
import type { Reach } from "../guard/reach.ts";
import type { TranscriptCall } from "../guard/recall.ts";
import type { Thread } from "../guard/thread.ts";
import type { Asked } from "../requests/resume.ts";
import type { Answer } from "../state/requests.ts";
import { OuterCalls } from "./inner-calls.ts";
import { notAccepted, type Pause, type Stop, stopFor } from "./stop.ts";

export interface ConversationOptions extends Pick<CallOptions, "words" | "turn" | "chat" | "operator"> {
  /** Keeps from the model the tools that no grant held could allow. */
  readonly hideUngranted?: boolean | undefined;
}

/** A call as a framework has it. With `pause`, the framework can stop its run here and come back. */
export interface ToolCall extends Omit<CallOptions, keyof ConversationOptions> {
  readonly tool: string;
  /** Exactly what the tool will get. */
  readonly args: unknown;
}

/** A tool that the model could be told of. */
export interface OfferedTool {
  readonly name: string;
  /** The provider or a client runs it, so no call of it can be admitted. */
  readonly runsElsewhere?: boolean;
}

/** All that an enforcement point does with a thread. An adapter only translates its framework's shapes to and from it. */
export class Conversation {
  readonly thread: Thread;
  readonly #options: ConversationOptions;

  constructor(thread: Thread, options: ConversationOptions = {}) {
    if (typeof thread?.admit !== "function")
      throw new ConfigError("Expected a thread: guard.thread(principal, id).");
    if ((options.operator ?? "pause") !== "pause")
      throw new ConfigError('operator: expected "pause", or nothing.');
    this.thread = thread;
    this.#options = options;
  }

  /** Whether only a person could let the call through. It records nothing. */
  async wouldAsk({ resume, ...call }: ToolCall): Promise<boolean> {
    if (this.#innerOf(call)) return true;
    const options = this.#optionsOf({ ...call, resume: resume && { ...resume, answer: undefined } });
    const { allowed, code } = await this.thread.check(call.tool, call.args, options);
    return !allowed && code !== undefined && isAskable(code);
  }

  /** For a framework that asks before it runs. It refuses, or makes a request to pause for, but uses nothing up. */
  async ask(call: ToolCall): Promise<{ readonly state: "allowed" } | Pause | Stop> {
    const inner = this.#innerOf(call);
    if (!inner) return this.#ask(call);
    const objection = await inner.conversation.#ask(inner.call);
    if (objection.state === "stopped") inner.forget();
    return objection.state === "allowed" ? this.#ask(inner.outer) : objection;
  }

  async #ask(call: ToolCall): Promise<{ readonly state: "allowed" } | Pause | Stop> {
    try {
      const decision = await this.thread.ask(call.tool, call.args, this.#optionsOf(call));
      return decision.allowed ? { state: "allowed" } : await this.#objection(call, decision);
    } catch (error) {
      return stopFor(call.tool, error, false);
    }
  }

  /** Records the call and takes its uses. The tool must then run through the admission. */
  async admit(
    call: ToolCall,
  ): Promise<{ readonly state: "admitted"; readonly admission: Admission } | Pause | Stop> {
    const inner = this.#innerOf(call);
    if (inner) {
      const objection = await inner.conversation.#ask(inner.call);
      if (objection.state !== "paused") inner.forget();
      return objection.state === "allowed" ? this.admit(inner.outer) : objection;
    }
    try {
      return {
        state: "admitted",
        admission: await this.thread.admit(call.tool, call.args, this.#optionsOf(call)),
      };
    } catch (error) {
      const stop = stopFor(call.tool, error, false);
      return stop.decision ? this.#objection(call, stop.decision) : stop;
    }
  }

  /** Admits the call, runs it, cuts its result down and records how it ended. An error of the tool's is thrown on. */
  async run(
    call: ToolCall,
    execute: () => unknown,
  ): Promise<({ readonly state: "ran" } & Shown) | Pause | Stop> {
    const admitted = await this.admit(call);
    if (admitted.state !== "admitted") return admitted;
    let ran = false;
    try {
      const shown = await admitted.admission.run(async () => {
        const result = await execute();
        ran = true;
        return result;
      });
      return { state: "ran", ...shown };
    } catch (error) {
      if (!ran) throw error;
      return stopFor(call.tool, error, true);
    }
  }

  /** Which request a paused call waits for, for a framework whose answers do not name theirs. */
  asked(call: ToolCall): Promise<Asked | undefined> {
    const { conversation, call: asked } = this.#innerOf(call) ?? { conversation: this, call };
    return conversation.thread.asked(asked.tool, asked.args, this.#optionsOf(asked));
  }

  /**
   * Takes all the answers that a run resumes with, by the id of their request, so that a grant among them covers the
   * other calls whichever is decided first. Each call must still bring its own answer.
   */
  async hear(answers: ReadonlyMap<string, Answer>): Promise<void> {
    if (answers.size) await this.thread.hear(answers);
  }

  /** The person says no to a paused call that the framework will not resume. */
  decline(pause: string, reason?: string): Promise<void> {
    return this.thread.decline(pause, reason);
  }

  /** Nobody will answer one paused call, or any. A request that an outage leaves behind lets nothing through, and expires. */
  withdraw(pause?: string): Promise<void> {
    return this.thread.withdraw(pause).catch(unlessOutage(undefined));
  }

  /** Counts the results in a transcript that this thread never admitted. No call may be decided until it has succeeded. */
  recall(results: readonly TranscriptCall[]): Promise<void> {
    return this.thread.recall(results);
  }

  /** The tools to tell the model of. One that runs elsewhere stays only while every call of it is granted. */
  async offer<Tool extends OfferedTool>(tools: readonly Tool[]): Promise<readonly Tool[]> {
    const { hideUngranted } = this.#options;
    if (!hideUngranted && !tools.some(({ runsElsewhere }) => runsElsewhere)) return tools;
    const reach = await this.thread.reach(tools.map(({ name }) => name)).catch(unlessOutage<Reach[]>([]));
    return tools.filter(({ runsElsewhere }, at) =>
      runsElsewhere ? reach[at] === "all" : !hideUngranted || reach[at] !== "none",
    );
  }

  /** The call that this one ran into last time, and that is asked about in its place. */
  #innerOf(call: ToolCall) {
    const noted = OuterCalls.note(this.thread, call, this.#options);
    const inner = noted?.inner;
    if (!inner) return undefined;
    const { pause, resume, signal } = call;
    return {
      conversation: new Conversation(noted.thread, this.#options),
      call: { ...inner, pause, resume, signal },
      // The pause and its answer are the inner call's.
      outer: { ...call, resume: { foreign: true, last: true } },
      forget: () => noted.forget(),
    };
  }

  #optionsOf(call: ToolCall): CallOptions {
    const { words, turn, chat, operator } = this.#options;
    return { ...call, words, turn, chat, operator };
  }

  async #objection({ pause, resume }: ToolCall, decision: Decision): Promise<Pause | Stop> {
    const { request } = decision;
    const isForChat = request?.audience === "chat";
    const mayPause = pause !== undefined && !resume?.last;
    if (request && mayPause && (isForChat || this.#options.operator))
      return { state: "paused", request, decision };
    if (!isForChat) return stopFor(decision.tool, new DeniedError(decision), false);
    // The answer was not one that the person may give, and the framework cannot ask again.
    // One that was meant for an earlier request leaves this one to be answered.
    if ((resume?.request ?? request.id) === request.id) await this.withdraw(pause);
    return stopFor(decision.tool, new DeniedError(notAccepted(decision)), false);
  }
}

function unlessOutage<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof StoreError) return fallback;
    throw error;
  };
}
