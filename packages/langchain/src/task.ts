import {
  type Admission,
  type Answer,
  type CallOptions,
  DeniedError,
  type PendingRequest,
  type Thread,
} from "@ac4a/core";
import type { RunnableConfig } from "@langchain/core/runnables";
import { Pause, type Question, type Scratchpad, scratchpadOf } from "./pause.ts";
import { around } from "./scope.ts";

/** A tool call with its arguments parsed. */
export interface ParsedCall {
  readonly thread: Thread;
  readonly tool: string;
  readonly args: unknown;
  readonly options: CallOptions;
}

/** One call's place in its task. */
export interface Seat {
  admit(call: ParsedCall): Promise<Admission>;
  /** `ran`: the tool gave a result, which a pause of this task would throw away. */
  leave(ran: boolean): void;
  /** Whether the task may pause inside this call's tool. */
  readonly isAlone: boolean;
  /** Whether the task has been resumed with answers to our requests. */
  readonly hasAnswers: boolean;
}

type Verdicts = Promise<Admission>[];

const tasks = new WeakMap<Scratchpad, Task>();

/** Call it synchronously when the tool is invoked, so that the calls which a node starts together find each other. */
export function takeSeat(config: RunnableConfig, mayPause = true): Seat {
  const scratchpad =
    mayPause && (around().parents.at(-1)?.mayPause() ?? true) ? scratchpadOf(config) : undefined;
  let task = scratchpad && tasks.get(scratchpad);
  if (!task) {
    const pause = scratchpad && Pause.of(config);
    if (!scratchpad || !pause) return UNPAUSABLE;
    task = new Task(pause);
    tasks.set(scratchpad, task);
  }
  return task.seat();
}

const UNPAUSABLE: Seat = { admit, leave() {}, isAlone: false, hasAnswers: false };

/**
 * The guarded calls of one graph task: one under `createAgent`, all of a turn in a bare `ToolNode`.
 * A paused task runs again from its top, so it pauses only before any of its tools has started.
 */
class Task {
  readonly #pause: Pause;
  #seated = 0;
  /** Seats whose arguments are still being parsed. */
  #awaited = 0;
  /** Calls that are running or have run. */
  #started = 0;
  #group: { calls: ParsedCall[]; verdicts: PromiseWithResolvers<Verdicts> } | undefined;
  /** Once the task is interrupted this stays rejected, and no later call starts. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(pause: Pause) {
    this.#pause = pause;
  }

  seat(): Seat {
    const task = this;
    let state: "parsing" | "waiting" | "started" | "left" = "parsing";
    this.#seated++;
    this.#awaited++;
    return {
      get isAlone() {
        return task.#seated === 1 && task.#started === 1;
      },
      hasAnswers: this.#pause.hasAnswers,
      async admit(call) {
        state = "waiting";
        const admission = await task.#join(call);
        state = "started";
        return admission;
      },
      leave(ran) {
        if (state === "left") return;
        task.#seated--;
        if (state === "parsing") task.#arrive();
        if (state === "started" && !ran) task.#started--;
        state = "left";
      },
    };
  }

  async #join(call: ParsedCall): Promise<Admission> {
    this.#group ??= { calls: [], verdicts: Promise.withResolvers() };
    const { calls, verdicts } = this.#group;
    const at = calls.push(call) - 1;
    this.#arrive();
    return (await verdicts.promise)[at] as Promise<Admission>;
  }

  #arrive(): void {
    const group = this.#group;
    if (--this.#awaited || !group) return;
    this.#group = undefined;
    const verdicts = this.#turn.then(() => this.#decide(group.calls));
    this.#turn = verdicts;
    group.verdicts.resolve(verdicts);
  }

  async #decide(calls: readonly ParsedCall[]): Promise<Verdicts> {
    const pause = this.#pause;
    const pausable = placed(calls, pause.id);
    const [first] = pausable;
    let verdicts: Verdicts;
    if (this.#started) verdicts = calls.map(admit);
    else if (first && calls.length === 1) verdicts = await admitAlone(pause, first);
    else verdicts = await admitTogether(pause, pausable);
    for (const { status } of await Promise.allSettled(verdicts)) if (status === "fulfilled") this.#started++;
    pause.skipAnswers();
    return verdicts;
  }
}

function admit({ thread, tool, args, options }: ParsedCall): Promise<Admission> {
  return thread.admit(tool, args, options);
}

/** Asks again for as long as the answer leaves a request for the chat. */
async function admitAlone(pause: Pause, call: ParsedCall): Promise<Verdicts> {
  const { thread, tool, args, options } = call;
  const shown = pause.isResumed ? await thread.check(tool, args, options).catch(() => undefined) : undefined;
  let verdict = admit(call);
  for (let request = await chatRequestOf(verdict); request; request = await chatRequestOf(verdict)) {
    const { id } = request;
    const answer = pause.ask([{ request, shown: id === shown?.request?.id }]).get(id);
    verdict = thread.admit(tool, args, { ...options, resume: { request: id, answer } });
  }
  return [verdict];
}

/** Gathers every answer first, and only then admits. After that the task cannot pause again. */
async function admitTogether(pause: Pause, calls: readonly ParsedCall[]): Promise<Verdicts> {
  const pending = calls.map(questionOf);
  const settled = await Promise.allSettled(pending);
  const answers = pause.ask(settled.flatMap((each) => (each.status === "fulfilled" && each.value) || []));
  return calls.map(async (call, at) => {
    const request = (await pending[at])?.request.id;
    return admitLast(call, request, request === undefined ? undefined : answers.get(request));
  });
}

/** Rejects if the call is refused with nothing to ask in the chat. */
async function questionOf({ thread, tool, args, options }: ParsedCall): Promise<Question | undefined> {
  const { request, code, allowed } = await thread.check(tool, args, options);
  if (request) return { request, shown: true };
  if (allowed || (code !== "not-granted" && code !== "needs-approval")) return undefined;
  const decision = await thread.ask(tool, args, options);
  if (decision.request?.audience === "chat") return { request: decision.request, shown: false };
  if (!decision.allowed) throw new DeniedError(decision);
  return undefined;
}

async function admitLast(call: ParsedCall, request?: string, answer?: Answer): Promise<Admission> {
  const options = { ...call.options, resume: { request, answer, last: true, foreign: !request } };
  const verdict = admit({ ...call, options });
  if (!(await chatRequestOf(verdict))) return verdict;
  // The answer was not one that this person may give.
  await call.thread.decline(options.pause as string);
  return admit({ ...call, options });
}

function chatRequestOf(verdict: Promise<Admission>): Promise<PendingRequest | undefined> {
  return verdict.then(
    () => undefined,
    (error) => {
      const request = error instanceof DeniedError ? error.decision.request : undefined;
      return request?.audience === "chat" ? request : undefined;
    },
  );
}

/** Tool call ids repeat, even within a turn. Calls that share one are told apart by their order. */
function placed(calls: readonly ParsedCall[], task: string): ParsedCall[] {
  const seen = new Map<string | undefined, number>();
  return calls.map((call) => {
    const { callId } = call.options;
    const count = (seen.get(callId) ?? 0) + 1;
    seen.set(callId, count);
    return { ...call, options: { ...call.options, pause: `${task}#${callId}#${count}` } };
  });
}
