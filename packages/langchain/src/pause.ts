import type { Answer, PendingRequest } from "@ac4a/core";
import type { RunnableConfig } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { type GraphInterrupt, interrupt } from "@langchain/langgraph";
import type { HITLResponse } from "langchain";
import { type PermissionResume, toInterrupt } from "./requests.ts";

/** LangGraph's record of one run of a task. It hands out the resume values by position. */
export interface Scratchpad {
  interruptCounter: number;
  readonly resume: unknown[];
  readonly currentTaskInput?: unknown;
}

export interface Question {
  readonly request: PendingRequest;
  /** It was waiting before this run of the task, so an interrupt has shown it. */
  readonly shown: boolean;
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

  get isResumed(): boolean {
    return this.#scratchpad.resume.length > 0;
  }

  get hasAnswers(): boolean {
    return this.#scratchpad.resume.some(isOurs);
  }

  /** Interrupts until every question has an answer, and gives them by the id of their request. */
  ask(questions: readonly Question[]): Map<string, Answer> {
    const answers = new Map<string, Answer>();
    for (let open = questions; open.length; open = open.filter(({ request }) => !answers.has(request.id))) {
      const value = interrupt(toInterrupt(open.map(({ request }) => request)));
      const named = isOurs(value) ? value : this.#rewrite(this.#readDecisions(value, open));
      for (const { request } of open) {
        if (Object.hasOwn(named.ac4a, request.id)) answers.set(request.id, named.ac4a[request.id] as Answer);
      }
    }
    return answers;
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
  #readDecisions(value: unknown, open: readonly Question[]): PermissionResume {
    const decisions = (value as Partial<HITLResponse> | undefined)?.decisions;
    if (!Array.isArray(decisions) || decisions.length !== open.length) return { ac4a: {} };
    const addressed = this.#configurable.__pregel_resume_map?.[this.#lastInterruptId()] === value;
    const answers = open.flatMap(({ request, shown }, at): [string, Answer][] => {
      const type = decisions[at]?.type;
      if (type === "reject") return [[request.id, "deny"]];
      return type === "approve" && addressed && shown ? [[request.id, "once"]] : [];
    });
    return { ac4a: Object.fromEntries(answers) };
  }

  /** Stores what a resume value was taken to mean in its place, so that a later run cannot read it another way. */
  #rewrite(meaning: PermissionResume): PermissionResume {
    this.#scratchpad.resume[this.#scratchpad.interruptCounter--] = meaning;
    return interrupt(undefined);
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

function isOurs(value: unknown): value is PermissionResume {
  const answers = (value as Partial<PermissionResume> | undefined)?.ac4a;
  return typeof answers === "object" && answers !== null;
}
