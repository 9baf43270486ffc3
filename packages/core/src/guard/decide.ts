import type { CallEntry, RefusalCode } from "../journal/entry.ts";
import type { Transaction } from "../journal/transaction.ts";
import { Assessment } from "./assessment.ts";
import type { Call } from "./call.ts";
import type { Decision } from "./decision.ts";
import { spend } from "./holdings.ts";
import { Inquiry } from "./inquiry.ts";
import { NEXT } from "./reason.ts";
import { markKnown } from "./recall.ts";
import { type Payment, takeOver } from "./suspension.ts";

/** `check` only looks. `ask` may refuse or make a request, but admits nothing. */
export type Intent = "check" | "ask" | "admit";

export interface Outcome {
  readonly decision: Decision;
  /** The admitted call's. */
  readonly entry?: CallEntry;
  readonly paid?: Payment;
  /** It was admitted in shadow mode, where nothing is withheld. */
  readonly shadow?: boolean;
  /** The pause that the admitted call came out of. */
  readonly pause?: string;
  /** The decision's request is for an operator, who has not heard of it yet. */
  readonly isNew?: boolean;
}

/** Undoes a decision, because a model has to be asked first and no transaction can wait for that. */
export class ProposalWanted extends Error {}

/** Decides one call, and records what that changes. */
export function decide(transaction: Transaction, call: Call, intent: Intent): Outcome {
  const resumed = intent === "ask" ? undefined : takeOver(transaction, call);
  if (resumed) {
    const { tool, needs } = call;
    return {
      decision: { allowed: true, tool, needs, missing: [], rules: [], reason: "Allowed." },
      ...resumed,
    };
  }
  const inquiry = new Inquiry(transaction, call);
  const standing = inquiry.resume(intent);
  const isShadowed = standing !== "declined" && call.actor.engine.modeOf(transaction) === "shadow";
  if (!standing || isShadowed) return decideAfresh(transaction, call, intent, inquiry);

  const assessment = new Assessment(transaction, call, { kind: "call", needs: call.needs });
  switch (standing) {
    case "waiting":
      return { decision: inquiry.waiting(assessment) };
    case "declined":
      return { decision: assessment.refused("declined", NEXT.declined) };
    case "ended":
      return { decision: assessment.refused("request-ended", NEXT.ended) };
    case "unasked":
      return refuse(transaction, assessment, "no-request", NEXT.unasked);
  }
}

function decideAfresh(transaction: Transaction, call: Call, intent: Intent, inquiry: Inquiry): Outcome {
  const mode = call.actor.engine.modeOf(transaction);
  const assessment = Assessment.make(transaction, call, {
    kind: "call",
    needs: call.needs,
    approval: inquiry.approval(),
  });
  const { code } = assessment;
  if (!code || mode === "shadow") {
    return intent === "admit"
      ? admit(transaction, assessment, inquiry, mode === "shadow")
      : { decision: assessment.allowed() };
  }
  if (!assessment.isAskable) {
    inquiry.end();
    return refuse(
      transaction,
      assessment,
      code,
      code === "invalid-arguments" ? NEXT.fixArguments : NEXT.giveUp,
    );
  }
  if (mode === "skip") return refuse(transaction, assessment, code, assessment.nearby(), NEXT.workAround);
  if (inquiry.wasDeclined(assessment)) {
    inquiry.end();
    // The no that `onAsk` has just given is on record, and is one refusal.
    if (call.notified) return { decision: assessment.refused("declined", NEXT.declined) };
    return refuse(transaction, assessment, "declined", NEXT.declined);
  }
  if (intent === "check") return { decision: assessment.refused(code, NEXT.wouldAsk) };
  if (inquiry.isAsked(assessment)) return { decision: inquiry.waiting(assessment) };

  // An approval that no longer suffices is spent, so the new request has to show all that the call lacks.
  if (inquiry.end()?.approved) return decideAfresh(transaction, call, intent, inquiry);
  const hindrance = inquiry.hindrance();
  if (hindrance) return refuse(transaction, assessment, code, hindrance);
  if (mode === "infer" && !call.proposal && assessment.missing.length) throw new ProposalWanted();
  const { audience } = inquiry.open(assessment);
  markKnown(transaction, call);
  return { decision: inquiry.waiting(assessment), isNew: audience === "operator" };
}

function refuse(
  transaction: Transaction,
  assessment: Assessment,
  code: RefusalCode,
  ...advice: (string | undefined)[]
): Outcome {
  const decision = assessment.refused(code, ...advice);
  assessment.deny(code);
  markKnown(transaction, assessment.call);
  return { decision };
}

function admit(transaction: Transaction, assessment: Assessment, inquiry: Inquiry, shadow: boolean): Outcome {
  const { code, call } = assessment;
  call.options.signal?.throwIfAborted();
  const decision = assessment.allowed();
  const { tool, needs, pieces, fields, delegate } = assessment.record();
  const row = inquiry.end();
  const grants = code ? [] : spend(transaction, assessment.draw);
  const body = {
    kind: "call",
    verdict: "allowed",
    tool,
    needs,
    pieces,
    fields,
    delegate,
    grants,
    request: row?.id,
  } as const;
  const entry = assessment.admit(
    code ? { ...body, verdict: "shadowed", ...assessment.objection(code) } : body,
  );
  markKnown(transaction, call);
  return {
    decision,
    entry: entry as CallEntry,
    pause: row?.pause,
    shadow,
    paid: { draw: assessment.draw, approval: row?.approved },
  };
}
