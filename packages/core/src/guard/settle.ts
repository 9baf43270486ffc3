import { AnswerError, quote, StoreError } from "../errors.ts";
import type { Transaction } from "../journal/transaction.ts";
import { applyAnswer, readAnswer } from "./answer.ts";
import type { Call } from "./call.ts";
import { decide, type Intent, type Outcome, ProposalWanted } from "./decide.ts";
import type { Decision } from "./decision.ts";
import { type Engine, tell } from "./engine.ts";
import { type Answer, type Approver, type PendingRequest, requestsOf } from "./request.ts";
import { traced } from "./tracing.ts";

/** Takes a call to its decision, with all that has to be awaited on the way: look-ups, a model, an operator. */
export function settle(call: Call, intent: Intent): Promise<Outcome> {
  return traced(call, intent, reachOutcome);
}

async function reachOutcome(call: Call, intent: Intent): Promise<Outcome> {
  const { engine, caller } = call.actor;
  const work = (transaction: Transaction) => decide(transaction, call, intent);
  await call.prepare();
  let outcome: Outcome | undefined;
  while (!outcome) {
    call.options.signal?.throwIfAborted();
    try {
      outcome = await engine[intent === "check" ? "read" : "write"](caller.principal, caller.thread, work);
    } catch (error) {
      if (error instanceof ProposalWanted) await propose(call);
      else if (error instanceof StoreError && engine.onlyMode === "shadow") outcome = unrecorded(call, error);
      else throw error;
    }
    if (outcome?.isNew && outcome.decision.request && engine.options.onAsk && !call.notified) {
      call.notified = true;
      try {
        await notify(call, outcome.decision.request);
        outcome = undefined;
      } catch (cause) {
        outcome = { decision: { ...(outcome as Outcome).decision, cause } };
      }
    }
  }
  if (intent === "admit" || (intent === "ask" && !outcome.decision.allowed)) announce(call, outcome.decision);
  return outcome;
}

/** Tells `onDecision` of a decision that is acted on. */
export function announce({ actor: { engine, caller } }: Call, decision: Decision): void {
  if (engine.options.onDecision) tell(engine.options.onDecision, { ...decision }, caller);
}

/** An operator's answer to a request of this thread. */
export async function answerRequest(
  engine: Engine,
  { principal, thread, id }: Pick<PendingRequest, "principal" | "thread" | "id">,
  answer: Answer,
  by: Approver | undefined,
): Promise<void> {
  const ruling = readAnswer(engine, answer);
  await engine.write(principal, thread, (transaction) => {
    const row = requestsOf(transaction).get(id);
    if (!row?.pending || row.thread !== thread)
      throw new AnswerError(
        `No request ${quote(String(id))} is waiting. It may have expired, or have been answered.`,
      );
    applyAnswer(engine, transaction, row, ruling, by);
  });
}

async function notify({ actor: { engine, caller } }: Call, request: PendingRequest): Promise<void> {
  const reply = await engine.options.onAsk?.(request, caller);
  if (!reply) return;
  const { answer, by } =
    typeof reply === "object" && "answer" in reply ? reply : { answer: reply, by: undefined };
  // A callback that only notifies may hand back whatever its last expression gave.
  if (typeof answer === "string" || (typeof answer === "object" && "grant" in answer)) {
    await answerRequest(engine, request, answer, by);
  }
}

/** Without a proposal the person is still asked, for what is missing alone. */
async function propose(call: Call): Promise<void> {
  const { engine, caller } = call.actor;
  call.proposal = [];
  try {
    call.proposal = await engine.propose(call.options.words?.() ?? [], caller);
  } catch {
    // The request goes out as it would in ask mode.
  }
}

function unrecorded({ tool, needs }: Call, cause: StoreError): Outcome {
  const reason = `Allowed in shadow mode only. ${cause.message}`;
  return {
    decision: { allowed: true, tool, code: "error", needs, missing: [], rules: [], reason, cause },
    shadow: true,
  };
}
