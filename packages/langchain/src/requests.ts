import { type Answer, AnswerError, type PendingRequest } from "@ac4a/core";
import { Command, type Interrupt } from "@langchain/langgraph";
import type { HITLRequest } from "langchain";

/** The value of our interrupts: LangChain's own approval request, and the requests behind it in the same order. */
export interface PermissionInterrupt extends HITLRequest {
  readonly ac4a: readonly PendingRequest[];
}

/** The resume value of one interrupt: answers by the id of their request. */
export interface PermissionResume {
  readonly ac4a: Readonly<Record<string, Answer>>;
}

/** A request that a run is paused on. It is plain data, so it can go to a client and back. */
export interface PausedRequest extends PendingRequest {
  readonly interruptId: string;
}

/** What `invoke` returns, an `updates` chunk of a stream, or what `getState` returns. */
export type Paused =
  | { readonly __interrupt__?: readonly Interrupt[] }
  | { readonly tasks: readonly { readonly interrupts: readonly Interrupt[]; readonly result?: unknown }[] }
  | Readonly<Record<string, unknown>>;

type Addressed = Pick<PausedRequest, "id" | "interruptId">;

/** The requests that a run is paused on. Their `audience` says who may answer. Interrupts of other kinds are left out. */
export function pendingRequests(paused: Paused): PausedRequest[] {
  return interruptsOf(paused).flatMap(({ id = "", value }) => {
    const requests = (value as Partial<PermissionInterrupt> | undefined)?.ac4a;
    return Array.isArray(requests) ? requests.map((request) => ({ ...request, interruptId: id })) : [];
  });
}

/**
 * The input that resumes a run with the person's answers. A request that is left out stays pending, unless
 * another's answer covers it.
 *
 * @example
 * const requests = pendingRequests(await agent.invoke(input, config));
 * if (requests.length) await agent.invoke(resumeWith(requests, "once"), config);
 */
export function resumeWith(requests: Addressed | readonly Addressed[], answer: Answer): Resume;
export function resumeWith(answers: Iterable<readonly [Addressed, Answer]>): Resume;
export function resumeWith(
  given: Addressed | readonly Addressed[] | Iterable<readonly [Addressed, Answer]>,
  answer?: Answer,
): Resume {
  const each = Symbol.iterator in Object(given) ? [...(given as Iterable<unknown>)] : [given];
  const resume = new Map<string, PermissionResume>();
  for (const item of each) {
    const [request, said] = Array.isArray(item) ? item : [item, answer];
    const { id, interruptId }: Partial<Addressed> = request ?? {};
    if (!id || !interruptId)
      throw new AnswerError("resumeWith takes requests as pendingRequests gives them.");
    resume.set(interruptId, { ac4a: { ...resume.get(interruptId)?.ac4a, [id]: said } });
  }
  return new Command({ resume: Object.fromEntries(resume) });
}

type Resume = Command<Record<string, PermissionResume>, Record<string, never>, never>;

export function toInterrupt(requests: readonly PendingRequest[]): PermissionInterrupt {
  return {
    actionRequests: requests.map((request) => ({
      name: request.tool,
      args: request.args as Record<string, unknown>,
      description: describe(request),
    })),
    reviewConfigs: requests.map(({ tool, audience }) => ({
      actionName: tool,
      allowedDecisions: audience === "chat" ? ["approve", "reject"] : ["reject"],
    })),
    ac4a: requests,
  };
}

function describe({ tool, summary, missing, rules, audience }: PendingRequest): string {
  const lines = [...missing.map((text) => `Needs: ${text}`), ...rules.map((name) => `Rule: ${name}`)];
  if (audience === "operator") lines.push("Waiting for an operator.");
  return [summary ?? `Allow ${tool} once?`, ...lines].join("\n");
}

function interruptsOf(paused: Paused): readonly Interrupt[] {
  const { __interrupt__, tasks, next } = paused as Partial<{
    __interrupt__: Interrupt[];
    tasks: { interrupts: Interrupt[]; result?: unknown }[];
    next: unknown;
  }>;
  // A graph's own state may have a field named `tasks`.
  if (__interrupt__ || !Array.isArray(next) || !tasks) return __interrupt__ ?? [];
  // A task that has been answered keeps its interrupt until the whole step is over.
  return tasks.flatMap((task) => (task.result === undefined ? task.interrupts : []));
}
