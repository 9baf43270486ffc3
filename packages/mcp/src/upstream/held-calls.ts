// An old server asks its questions in the middle of a call. A new one ends the call with them, and is called again.
// This gives an old server the new one's manner, so that either kind of client can answer.
import {
  type InputRequest,
  inputRequired,
  ProtocolError,
  ProtocolErrorCode,
  type Result,
} from "@modelcontextprotocol/server";
import type { Leg } from "./leg.ts";

const KEY = "question";
const NOBODY = "The client cannot be asked this.";
/** How long a result waits for a client that was sent away with a question. */
const KEPT = 600_000;

interface Question {
  readonly request: InputRequest;
  readonly answer: PromiseWithResolvers<unknown>;
}

interface Held {
  readonly questions: Question[];
  readonly controller: AbortController;
  readonly result: Promise<Result>;
  leg: Leg;
  wake?: () => void;
  expiry?: NodeJS.Timeout;
}

export class HeldCalls {
  readonly #calls = new Map<string, Held>();

  /** Starts a call or goes on with it, until it has a result or a question. */
  async run(leg: Leg, start: (leg: Leg) => Promise<Result>): Promise<Result> {
    const held = this.#calls.has(leg.call) || leg.isLater ? this.#resume(leg) : this.#start(leg, start);
    const abort = () => held.controller.abort(leg.signal.reason);
    leg.signal.addEventListener("abort", abort);
    try {
      const outcome = await new Promise<Result | undefined>((resolve, reject) => {
        held.wake = () => resolve(undefined);
        held.result.then(resolve, reject);
        if (held.questions.length) queueMicrotask(held.wake);
      });
      const [question] = held.questions;
      if (outcome || !question) {
        this.#forget(leg.call);
        return outcome ?? (await held.result);
      }
      held.expiry = setTimeout(() => this.#forget(leg.call)?.controller.abort(), KEPT).unref();
      return inputRequired({ inputRequests: { [KEY]: question.request } });
    } catch (error) {
      this.#forget(leg.call);
      throw error;
    } finally {
      leg.signal.removeEventListener("abort", abort);
    }
  }

  /** A question does not say which call it is for. All are one principal's, so it goes with the latest that is free. */
  ask(request: InputRequest): Promise<unknown> {
    const kind = request.method === "elicitation/create" ? "elicitation" : "sampling";
    const all = [...this.#calls.values()];
    const able = all.filter(({ leg }) => leg.capabilities[kind]);
    // It could be for the call that may not sample.
    if (kind === "sampling" && able.length < all.length) able.length = 0;
    const held = able.findLast(({ questions }) => !questions.length) ?? able.at(-1);
    if (!held) throw new ProtocolError(ProtocolErrorCode.MethodNotFound, NOBODY);
    const answer = Promise.withResolvers();
    held.questions.push({ request, answer });
    held.wake?.();
    return answer.promise;
  }

  #start(leg: Leg, start: (leg: Leg) => Promise<Result>): Held {
    const controller = new AbortController();
    const onprogress: Leg["onprogress"] = leg.onprogress && ((progress) => held.leg.onprogress?.(progress));
    const result = start({ ...leg, signal: controller.signal, onprogress });
    const held: Held = { questions: [], controller, leg, result };
    this.#calls.set(leg.call, held);
    return held;
  }

  #resume(leg: Leg): Held {
    const held = this.#calls.get(leg.call);
    if (!held)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, "The server no longer waits for this answer.");
    clearTimeout(held.expiry);
    held.leg = leg;
    const response = leg.inputResponses?.[KEY];
    if (response) held.questions.shift()?.answer.resolve(response);
    return held;
  }

  #forget(call: string): Held | undefined {
    const held = this.#calls.get(call);
    this.#calls.delete(call);
    for (const { answer } of held?.questions ?? []) answer.reject(new Error(NOBODY));
    return held;
  }
}
