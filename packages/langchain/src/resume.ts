// A paused task runs again from its top, so pausing and resuming are one path.
import type { Admission, Conversation, Pause as Paused, Stop, ToolCall } from "@ac4a/core/adapter";
import type { Pause } from "./pause.ts";

/** A tool call with its arguments parsed. */
export interface ParsedCall {
  readonly conversation: Conversation;
  readonly call: ToolCall;
}

export type Verdict = { readonly state: "admitted"; readonly admission: Admission } | Stop;

/** For a call that cannot pause, or cannot pause again. */
export function admitNow({ conversation, call }: ParsedCall): Promise<Verdict> {
  return conversation.admit(call) as Promise<Verdict>;
}

/** Interrupts the task if any of its calls must wait, and otherwise admits or refuses each. */
export async function admitInTask(pause: Pause, given: readonly ParsedCall[]): Promise<Promise<Verdict>[]> {
  let calls = placed(given, pause.id);
  if (pause.isResumed || pause.answers.size) {
    try {
      calls = await withAnswers(pause, calls);
    } catch (error) {
      // No call may go on without the answer that it was given.
      return calls.map(() => Promise.reject(error));
    }
  }
  const [first] = calls;
  if (first && calls.length === 1) {
    const verdict = await first.conversation.admit(first.call);
    return verdict.state === "paused" ? pause.interrupt([verdict.request]) : [Promise.resolve(verdict)];
  }

  const objections = calls.map(objectionTo);
  const requests = (await Promise.allSettled(objections)).flatMap((each) => {
    const request = each.status === "fulfilled" && each.value?.state === "paused" && each.value.request;
    // An answer that was not the person's to give refuses its call, and does not hold up the others.
    const isAnswered = request && request.audience === "chat" && pause.answers.has(request.id);
    return request && !isAnswered ? request : [];
  });
  if (requests.length) pause.interrupt(requests);
  return calls.map(async ({ conversation, call }, at) => {
    const objection = await objections[at];
    if (objection?.state === "stopped") return objection;
    return admitNow({ conversation, call: { ...call, resume: { ...call.resume, last: true } } });
  });
}

/** Gives each call the answer to its request. It must bring that at once, or a grant could overtake a no. */
async function withAnswers(pause: Pause, calls: readonly ParsedCall[]): Promise<ParsedCall[]> {
  const asked = await Promise.all(calls.map(({ conversation, call }) => conversation.asked(call)));
  // Without a request, what has come is for an interrupt of the tool's own.
  if (!asked.some(Boolean)) return [...calls];
  pause.read(asked.filter((each) => each !== undefined));
  const { answers } = pause;
  await calls[0]?.conversation.hear(answers);
  return calls.map(({ conversation, call }, at) => {
    const request = asked[at]?.id;
    const resume = {
      ...call.resume,
      request,
      answer: request === undefined ? request : answers.get(request),
    };
    return { conversation, call: { ...call, resume } };
  });
}

/** Asks only what a person could allow. Any other refusal is left for the task's last run, and so is recorded once. */
async function objectionTo({ conversation, call }: ParsedCall): Promise<Paused | Stop | undefined> {
  if (!(await conversation.wouldAsk(call))) return undefined;
  const objection = await conversation.ask(call);
  return objection.state === "allowed" ? undefined : objection;
}

/** Tool call ids repeat, even within a turn. Calls that share one are told apart by their order. */
function placed(calls: readonly ParsedCall[], task: string): ParsedCall[] {
  const seen = new Map<string | undefined, number>();
  return calls.map(({ conversation, call }) => {
    const count = (seen.get(call.callId) ?? 0) + 1;
    seen.set(call.callId, count);
    // Any run of a task may be a later one, whether or not it was we who paused it.
    return {
      conversation,
      call: { ...call, pause: `${task}#${call.callId}#${count}`, resume: { foreign: true } },
    };
  });
}
