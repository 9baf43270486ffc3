import { AnswerError, quote } from "../errors.ts";
import { readAnswer } from "../requests/answer.ts";
import { answerRequest, endExpired } from "../requests/ends.ts";
import type { Caller } from "../signatures/call.ts";
import {
  type Answer,
  type Approver,
  endingsOf,
  isWaiting,
  type PendingRequest,
  requestsOf,
} from "../state/requests.ts";
import type { Engine } from "./engine.ts";
import { transact } from "./loop.ts";

/** The guard's dealings with operators: it tells `onAsk` of their requests, and takes their answers. */
export class Operators {
  readonly #engine: Engine;
  /** The runs of `onAsk` that are under way, by request. */
  readonly #asking = new Map<string, Promise<unknown>>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  async answer(
    request: Pick<PendingRequest, "principal" | "thread" | "groups" | "id">,
    given: Answer,
    by: Approver | undefined,
  ): Promise<void> {
    const engine = this.#engine;
    const answer = readAnswer(engine.catalog, given);
    await transact(engine, { ...request, groups: request.groups }, "write", (transaction) => {
      endExpired(engine, transaction);
      const row = requestsOf(transaction).get(request.id);
      if (row && isWaiting(row) && row.thread === request.thread)
        return answerRequest(engine, transaction, row, answer, { by });
      const { state = "expired", by: other } = endingsOf(transaction).get(request.id) ?? {};
      const fate =
        state === "expired" ? "may have expired" : `was ${state}${other ? ` by ${quote(other)}` : ""}`;
      throw new AnswerError(`No request ${quote(request.id)} is waiting. It ${fate}.`);
    });
  }

  /**
   * Waits until `onAsk` has returned or the request has ended, and gives what `onAsk` threw. It hears of a request once,
   * so a call that finds one already made only shares the wait.
   */
  consult(request: PendingRequest, caller: Caller, isNew = false): Promise<unknown> | undefined {
    const { principal, id } = request;
    if (!isNew) return this.#asking.get(id);
    const over = new AbortController();
    const ended = this.#engine.waiters.waitFor(principal, id, over.signal).then(() => undefined);
    const asking = Promise.race([this.#ask(request, caller), ended])
      .catch((cause) => cause)
      .finally(() => {
        over.abort();
        this.#asking.delete(id);
      });
    this.#asking.set(id, asking);
    return asking;
  }

  async #ask(request: PendingRequest, caller: Caller): Promise<undefined> {
    const said = await this.#engine.options.onAsk?.(request, caller);
    if (!said) return;
    const { answer, by } =
      typeof said === "object" && "answer" in said ? said : { answer: said, by: undefined };
    // A callback that only notifies may hand back whatever its last expression gave.
    const isAnswer =
      typeof answer === "string" || (typeof answer === "object" && ("grant" in answer || "deny" in answer));
    if (isAnswer) await this.answer(request, answer, by);
  }
}
