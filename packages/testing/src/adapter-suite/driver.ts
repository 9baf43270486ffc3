import type { Answer, Guard, PendingRequest, Thread } from "@ac4a/core";
import type { z } from "zod";

/**
 * What an adapter may lack. The checks that need it are left out.
 *
 * - `messages`: it runs a model, and sees the person's messages. A gateway does neither.
 * - `dismissal`: the person can close a question without an answer or a message.
 * - `edits`: an answer can be an edited grant, or a no with a reason.
 * - `operator`: it can pause a run for an operator.
 */
export type Ability = "messages" | "dismissal" | "edits" | "operator";

/** All that one server has for one run. The next run may be on another, with only `State` carried over. */
export interface AdapterSetup {
  readonly guard: Guard;
  readonly thread: Thread;
  readonly tools: readonly {
    readonly name: string;
    readonly description: string;
    readonly inputSchema: z.ZodObject;
    readonly execute: (args: unknown) => Promise<unknown>;
  }[];
  /** Options for an OpenAI or an Anthropic client. That model makes the calls, and no network is used. */
  readonly model: { readonly baseURL: string; readonly apiKey: string; readonly fetch: typeof fetch };
  readonly operator: "pause" | undefined;
  readonly signal: AbortSignal;
  /** Has something cleaned up when the check ends. */
  readonly defer: (cleanUp: () => unknown) => void;
}

export interface AdapterCall {
  readonly id: string;
  readonly tool: string;
  readonly args: Readonly<Record<string, unknown>>;
}

/** A run that has finished or paused. */
export interface AdapterTurn<State> {
  /** Whatever is needed to go on, such as the messages. The suite may go on from it twice. */
  readonly state: State;
  /** What the run is paused for. */
  readonly requests: readonly Pick<PendingRequest, "id" | "audience">[];
  /** Only where there is no model: the text that each finished call gave its client, by the call's id. */
  readonly results?: Readonly<Record<string, string>>;
}

/** Works an adapter as its users would. */
export interface AdapterDriver<State> {
  readonly lacks?: readonly Ability[];
  /** The person writes `message`, and the model makes `calls` in parallel. Without a model, make them yourself. */
  send(
    setup: AdapterSetup,
    input: { readonly message: string; readonly calls: readonly AdapterCall[] },
    state: State | undefined,
  ): Promise<AdapterTurn<State>>;
  /** Resumes a paused run with the chat's answers, by request id. There may be none for a request, or for any. */
  resume(
    setup: AdapterSetup,
    answers: Readonly<Record<string, Answer>>,
    state: State,
  ): Promise<AdapterTurn<State>>;
  /** The person closes every question of a paused run. Required unless the adapter lacks `dismissal`. */
  dismiss?(setup: AdapterSetup, state: State): Promise<AdapterTurn<State>>;
}
