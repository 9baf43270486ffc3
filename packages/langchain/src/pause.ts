import type { Answer, PendingRequest } from "@ac4a/core";
import type { Asked } from "@ac4a/core/adapter";
import type { RunnableConfig } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { type GraphInterrupt, interrupt } from "@langchain/langgraph";
import type { HITLResponse } from "langchain";
import { type PermissionResume, toInterrupt } from "./requests.ts";

/** LangGraph's record of one run of a task. It hands out the resume values by position. */
export interface Scratchpad {
  interruptCounter: number;
  readonly resume: unknown[];
  /** A resume value that was sent to no interrupt in particular. */
  readonly nullResume?: unknown;
  readonly currentTaskInput?: unknown;
}

export function scratchpadOf(config: RunnableConfig): Scratchpad | undefined {
  return config.configurable?.__pregel_scratchpad;
}

/** The interrupts of one run of a task. All that we know of LangGraph's internals is here. */
export class Pause {
  /** Unique to the task, and the same when it resumes. */
  readonly id: string;
  readonly #configurable: NonNullable<RunnableConfig["configurable"]>;
  readonly #scratchpad: Scratchpad;

  /** Undefined where `interrupt()` would throw. */
  static of(config: RunnableConfig): Pause | undefined {
    const scratchpad = scratchpadOf(config);
    const { configurable } = config;
    return scratchpad && configurable?.__pregel_checkpointer
      ? new Pause(configurable, scratchpad)
      : undefined;
  }

  private constructor(configurable: NonNullable<RunnableConfig["configurable"]>, scratchpad: Scratchpad) {
    this.id = configurable.checkpoint_ns;
    this.#configurable = configurable;
    this.#scratchpad = scratchpad;
  }

  /** Whether a resume value has come that nothing in this run of the task has read yet. */
  get isResumed(): boolean {
    const { resume, interruptCounter, nullResume } = this.#scratchpad;
    return interruptCounter + 1 < resume.length || nullResume !== undefined;
  }

  get hasAnswers(): boolean {
    const { resume, nullResume } = this.#scratchpad;
    return [...resume, nullResume].some((value) => isOurs(value) || decisionsIn(value));
  }

  /** By the id of their request: those that this task has been given, and those sent to others along with them. */
  get answers(): Map<string, Answer> {
    const values = [
      ...Object.values(this.#configurable.__pregel_resume_map ?? {}),
      ...this.#scratchpad.resume,
    ];
    return new Map(values.filter(isOurs).flatMap(({ ac4a }) => Object.entries(ac4a)));
  }

  /** Takes the resume values that have come as meant for these requests, which earlier runs of the task made. */
  read(asked: readonly Asked[]): void {
    while (this.isResumed) {
      const value = interrupt(undefined);
      if (!isOurs(value)) this.#rewrite(this.#readDecisions(value, asked));
    }
  }

  /** Throws LangGraph's interrupt. A value that is still unread came before these requests, and answers none. */
  interrupt(requests: readonly PendingRequest[]): never {
    this.read([]);
    return interrupt(toInterrupt(requests)) as never;
  }

  /** Passes over answers from earlier runs of the task, so that the tool's own `interrupt()` does not get one. */
  skipAnswers(): void {
    const scratchpad = this.#scratchpad;
    while (isOurs(scratchpad.resume[scratchpad.interruptCounter + 1])) interrupt(undefined);
  }

  /**
   * The built-in approval's decisions name no request. A no is always safe. A yes counts only if it was sent to
   * this very interrupt: a bare one, or one sent twice, would approve calls that nobody has seen.
   */
  #readDecisions(value: unknown, asked: readonly Asked[]): PermissionResume {
    const decisions = decisionsIn(value) ?? [];
    const earlier = this.answers;
    const open = asked.filter(({ id }) => !earlier.has(id));
    // The interrupt left out the requests that had been answered, or had ended, by then.
    const listed = [asked, open, open.filter(({ isWaiting }) => isWaiting)].find(
      ({ length }) => length === decisions.length,
    );
    const addressed = this.#configurable.__pregel_resume_map?.[this.#lastInterruptId()] === value;
    const answers = (listed ?? []).flatMap(({ id }, at): [string, Answer][] => {
      const decision = decisions[at];
      if (decision?.type === "reject")
        return [[id, { deny: typeof decision.message === "string" ? decision.message : "" }]];
      return decision?.type === "approve" && addressed ? [[id, "once"]] : [];
    });
    return { ac4a: Object.fromEntries(answers) };
  }

  /** Stores what a resume value was taken to mean in its place, so that a later run cannot read it another way. */
  #rewrite(meaning: PermissionResume): void {
    this.#scratchpad.resume[this.#scratchpad.interruptCounter--] = meaning;
    interrupt(undefined);
  }

  /** LangGraph does not export how it makes an interrupt's id, so we have it make that one again. */
  #lastInterruptId(): string {
    const { resume, interruptCounter } = this.#scratchpad;
    const __pregel_scratchpad = { interruptCounter, resume: resume.slice(0, interruptCounter) };
    const configurable = { ...this.#configurable, __pregel_scratchpad };
    try {
      return AsyncLocalStorageProviderSingleton.runWithConfig({ configurable }, () => interrupt(undefined));
    } catch (error) {
      return (error as GraphInterrupt).interrupts?.[0]?.id ?? "";
    }
  }
}

function decisionsIn(value: unknown): HITLResponse["decisions"] | undefined {
  const decisions = (value as Partial<HITLResponse> | undefined)?.decisions;
  return Array.isArray(decisions) ? decisions : undefined;
}

function isOurs(value: unknown): value is PermissionResume {
  const answers = (value as Partial<PermissionResume> | undefined)?.ac4a;
  return typeof answers === "object" && answers !== null;
}
