import type { Admission } from "@ac4a/core";
import type { ToolRunnableConfig } from "@langchain/core/tools";
import { around, type Scope } from "./scope.ts";
import type { Seat } from "./task.ts";
import { messagesOf, resultsOf, wordsOf } from "./transcript.ts";

/** An agent that a tool started has a model's words for its human messages. */
const STARTED_BY_TOOL = /(^|\|)tools:[^|]*\|/;

/** Brings the thread up to date with the messages, and admits the call, pausing for the person if its seat can. */
export async function admitCall(
  scope: Scope,
  seat: Seat,
  tool: string,
  parsed: unknown,
  config: ToolRunnableConfig,
): Promise<Admission> {
  await catchUp(scope, config);
  const options = { signal: config.signal, words: wordsFor(scope, config), callId: config.toolCall?.id };
  return seat.admit({ thread: scope.thread, tool, args: argumentsOf(parsed), options });
}

export async function catchUp({ guard, thread }: Scope, config: ToolRunnableConfig): Promise<void> {
  if (guard.policy.rules.length) await thread.recall(resultsOf(messagesOf(config)));
}

/** A tool that takes a string shows it to the model as `input`. */
export function argumentsOf(parsed: unknown): unknown {
  return typeof parsed === "object" ? parsed : { input: parsed };
}

/** What the person wrote, wherever the call is made. */
export function wordsFor({ delegations }: Scope, config: ToolRunnableConfig): () => readonly string[] {
  const parent = around().parents.at(-1);
  if (parent) return parent.words;
  const isSubAgent = delegations.length || STARTED_BY_TOOL.test(config.configurable?.checkpoint_ns);
  return () => (isSubAgent ? [] : wordsOf(messagesOf(config)));
}
