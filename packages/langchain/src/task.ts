import type { RunnableConfig } from "@langchain/core/runnables";
import { around } from "./binding.ts";
import { Pause, type Scratchpad, scratchpadOf } from "./pause.ts";
import { admitInTask, admitNow, type ParsedCall, type Verdict } from "./resume.ts";

/** One call's place in its task. */
export interface Seat {
  admit(call: ParsedCall): Promise<Verdict>;
  /** `ran`: the tool gave a result, which a pause of this task would throw away. */
  leave(ran: boolean): void;
  /** Whether the task may pause inside this call's tool. */
  readonly isAlone: boolean;
  /** Whether the task has been resumed with answers to our requests. */
  readonly hasAnswers: boolean;
}

type Verdicts = Promise<Verdict>[];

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

const UNPAUSABLE: Seat = { admit: admitNow, leave() {}, isAlone: false, hasAnswers: false };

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
        const verdict = await task.#join(call);
        if (verdict.state === "admitted") state = "started";
        return verdict;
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

  async #join(call: ParsedCall): Promise<Verdict> {
    this.#group ??= { calls: [], verdicts: Promise.withResolvers() };
    const { calls, verdicts } = this.#group;
    const at = calls.push(call) - 1;
    this.#arrive();
    return (await verdicts.promise)[at] as Promise<Verdict>;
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
    const verdicts = this.#started ? calls.map(admitNow) : await admitInTask(this.#pause, calls);
    for (const each of await Promise.allSettled(verdicts))
      if (each.status === "fulfilled" && each.value.state === "admitted") this.#started++;
    this.#pause.skipAnswers();
    return verdicts;
  }
}
