import type { Answer, Guard, PendingRequest, Permissions } from "@ac4a/core";
import type { PlainTools } from "./tools.ts";

export interface ModelChoice {
  readonly provider: "openai" | "anthropic";
  readonly name: string;
  /** Up to and including `/v1`. */
  readonly baseURL: string;
  readonly apiKey: string;
}

export interface ChatOptions {
  readonly guard: Guard;
  readonly principal: string;
  readonly thread: string;
  readonly context?: object;
  readonly delegate?: { readonly name: string; readonly permissions: Permissions };
  readonly tools: PlainTools;
  readonly model: ModelChoice;
  readonly stream?: boolean;
  readonly signal?: AbortSignal;
  /** Hears each call that the model makes, before the guard does. */
  readonly onCall?: (tool: string, args: unknown) => void;
}

export type Question = Pick<PendingRequest, "id" | "tool" | "args" | "summary" | "missing" | "rules">;

/** Where a run stopped: at the model's last words, or paused on questions. */
export interface Turn {
  readonly text: string;
  readonly questions: readonly Question[];
}

/** A conversation with a guarded agent, whatever its framework. */
export interface Chat<Input = never> {
  say(text: string): Promise<Turn>;
  /** Answers the questions of the last turn, and resumes. */
  answer(answer: Answer | ((question: Question) => Answer)): Promise<Turn>;
  /** Sends input in the framework's own form, as a client could. */
  send(input: Input): Promise<Turn>;
  /** Sends the last input again. */
  resend(): Promise<Turn>;
  /** Carries on under another guard, as when a load balancer picks another server. */
  moveTo(guard: Guard): void;
}

export interface Framework<Input = never> {
  readonly name: string;
  chat(options: ChatOptions): Chat<Input>;
}

export const MAX_STEPS = 20;

/** The scripted endpoint, which speaks both providers' formats. */
export function scripted(provider: ModelChoice["provider"], baseURL: string): ModelChoice {
  return { provider, name: provider === "openai" ? "gpt-4.1" : "claude-sonnet-4-5", baseURL, apiKey: "none" };
}
